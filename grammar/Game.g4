// The gamec rules language. Line ends and semicolons are white space: every declaration and statement
// starts with a reserved word. docs/language.md gives the meaning.
grammar Game;

// These words are keywords only where no name could stand; syntax/soft_words.cpp tells the two apart.
tokens { PILE, STACKS, TEAMS, ROLL, TAKE, WEIGHT, ONTO, UNDER, SIT, DECORATION }

file            : header? item* EOF;
loneExpression  : expression EOF;
header          : 'game' titles+=STRING+ ('extends' parent=STRING)?;

item
  : replace='replace'? declaration                                            # declare
  | 'extend' NAME 'with' expression                                           # extend
  | 'drop' (target | STRING) (',' (target | STRING))*                         # drop
  | 'use' STRING                                                              # use
  | 'note' NAME (STRING | LONG_STRING) translation* premises?                 # note
  | 'note' topic=NAME '[' language=NAME ']' gloss (',' gloss)*                # glossary
  | 'test' STRING ('with' setting (',' setting)*)? '{' testStep* '}'          # test
  ;

declaration
  : 'players' (side=NAME ':')? seat (',' seat)*                               # players
  | 'board' expression                                                        # board
  | 'piece' kind (',' kind)*                                                  # piece
  | 'option' NAME STRING? ':' expression '=' expression former?               # option
  | 'state' NAME ':' expression ('per' per=(NAME | 'piece'))? '=' expression secrecy?         # state
  | PILE NAME ('of' items=expression)? ('per' NAME)? ('=' expressions)? secrecy? # pile
  | STACKS NAME 'to' expression                                               # stacks
  | TEAMS expressions                                                         # teams
  | 'history' NAME '=' expressions                                            # history
  | 'notation' (NAME ':')? expressions                                        # notation
  | 'stage' NAME ('by' expression)?                                           # stage
  | 'region' NAME '=' expression                                              # region
  | DECORATION NAME premises? ':' figure (',' figure)*                        # decoration
  | 'define' NAME ('(' names ')')? '=' expression                             # define
  | 'action' NAME ('(' names ')')? body                                       # action
  | otherwise='otherwise'? 'move' NAME ('in' names)? body preference*         # move
  | 'setup' (body | picture)                                                  # setup
  | 'view' body                                                               # view
  | 'rule' NAME (side=('before' | 'after') target (',' target)* premises?)? body # namedRule
  | 'end' NAME ('before' NAME)? verdict? ':' outcome 'when' expression        # end
  | 'limit' INT ':' outcome                                                   # limit
  ;

seat    : NAME ('facing' NAME)? ('when' expression)?;
kind    : NAME STRING* ('with' property (',' property)*)?;
property: NAME '=' expression;
target  : NAME | 'setup' | 'limit' | 'view' | 'notation' | 'every' ('move' | 'turn' | NAME);
premises: 'with' premise (',' premise)*;
premise : NAME | 'players' | 'board' | 'setup' | 'limit' | 'view' | 'notation';
// A NAME in these is a word that is not reserved, so that rule files may still use it as a name.
former  : NAME expression;
verdict : 'by' NAME;
figure  : colour=(NAME | STRING)? form=NAME text=STRING? side=('on' | 'along') expression centre?;
centre  : NAME expression;
secrecy : ',' NAME 'by' NAME;
preference : 'with' NAME expression;
outcome : ('win' | 'lose') expression? | 'draw' | ('highest' | 'lowest') expression 'wins' | NAME expression;
translation : '[' NAME ']' (STRING | LONG_STRING);
gloss   : (NAME | STRING) STRING;
setting : NAME '=' (INT | STRING | NAME);

testStep
  : 'play' STRING+                                                            # play
  | 'expect' NAME STRING+                                                     # expectMoves
  | 'expect' picture                                                          # expectPicture
  | 'expect' 'draw'                                                           # expectDraw
  | 'expect' expression wins='wins'?                                          # expectValue
  | statement                                                                 # arrange
  ;

body    : ':' statement | block;
block   : '{' statement* '}';
picture : LONG_STRING ('with' legend (',' legend)*)?;
legend  : STRING ':' NAME NAME;

statement
  : ('choose' | ROLL) binder (',' binder)* ('by' call)? ('where' expression)? # choose
  | 'draw' NAME 'from' place                                                  # draw
  | 'from' expression 'along' expression                                      # along
  | 'say' STRING                                                              # say
  | 'require' expression                                                      # require
  | 'put' call? call level=('on' | ONTO | UNDER) expression                   # put
  | 'put' picture                                                             # putPicture
  | 'remove' expression                                                       # remove
  | 'shift' expression level=('to' | ONTO | UNDER | 'along') expression       # shift
  | 'let' NAME '=' expression                                                 # let
  | 'set' place '=' expression                                                # assign
  | 'add' expression 'to' place                                               # add
  | ('subtract' | TAKE) expression 'from' place                               # subtract
  | 'if' expression block ('else' 'if' expression block)* ('else' block)?     # branch
  | 'for' binder ('where' expression)? body                                   # forEach
  | 'repeat' (expression | NAME NAME) block                                   # repeat
  | 'rule' NAME body                                                          # innerRule
  | 'do' call                                                                 # perform
  | 'next' (NAME | 'turn' expression)                                         # next
  | 'forget' NAME                                                             # forget
  | 'conceal'                                                                 # conceal
  | 'yield' expression                                                        # yield
  ;

place      : call ('as' call)?;
binder     : NAME 'in' either;

expression : 'every' binder (',' binder)* ('where' either ('give' expression)? | 'give' expression)
           | either (WEIGHT sum)?;
either     : both ('or' both)*;
both       : negated (operators+=('and' | 'except') negated)*;
negated    : 'not' negated | walk (sign=('==' | '!=' | '<' | '<=' | '>' | '>=' | 'in') walk)?;
walk       : chain ('->' chain)*;
chain      : counted ('then' counted)*;
counted    : prefix=('pick' | 'maybe' | 'some') counted | sum ('..' sum)? ('of' counted)?;
sum        : product (operators+=('+' | '-') product)*;
product    : factor (operators+=('*' | '/' | '%') factor)*;
factor     : '-' factor | atom ('[' expressions ']')? ('as' call SIT?)?;

atom
  : INT                                                                       # number
  | (STRING | LONG_STRING)                                                    # word
  | CELL+                                                                     # cells
  | call                                                                      # named
  | '(' expressions? ')'                                                      # brackets
  | 'possible' (call | block)                                                 # possible
  | 'collect' block                                                           # collect
  | 'if' expression '{' expression '}' ('else' 'if' expression '{' expression '}')*
    'else' '{' expression '}'                                                 # conditional
  | 'match' expression '{' arm (',' arm)* ','? '}'                            # matching
  ;

arm         : key=(NAME | STRING | INT | 'else') ':' expression;
call        : NAME ('(' expressions ')')?;
expressions : expression (',' expression)*;
names       : NAME (',' NAME)*;

CELL        : [a-z] [a-z]? [1-9] [0-9]? [0-9]?;
NAME        : [\p{XID_Start}_] [\p{XID_Continue}]*;
INT         : [0-9]+;
LONG_STRING : '"""' .*? '"""';
STRING      : '"' ~["\r\n]* '"';
COMMENT     : '//' ~[\r\n]* -> channel(HIDDEN);
SPACE       : [ \t\r\n;]+ -> skip;
STRAY       : .; // reported by the parser, with its place
