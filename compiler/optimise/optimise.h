// The passes over the set IR. Each keeps the meaning of an entry, and leaves out whatever is no longer used.
#pragma once

#include "ir/graph.h"

namespace gamec::optimise {

struct Options {
  bool improve = true;   // else only the passes that code generation needs are run
  bool tables = false;   // worth it in scalar code that is to run fast
  bool extract = false;  // the processor has a fast `pext`
};

ir::Entry optimise(ir::Graph& graph, ir::Entry entry, const Options& options);

// Finds a row of n by doubling, and asks for it in only one of two opposite directions.
ir::Entry double_runs(ir::Graph& graph, const ir::Entry& entry);

// Asks whether a path reaches one cell by walking it backwards from that cell.
ir::Entry reverse_paths(ir::Graph& graph, const ir::Entry& entry);

// Before a costly walk from one cell, looks up whether it could meet its goal even on an empty board.
ir::Entry guard_walks(ir::Graph& graph, const ir::Entry& entry);

// Takes what the parts of a union share out of it, and joins their steps and rays.
ir::Entry factor_unions(ir::Graph& graph, const ir::Entry& entry);

// Looks up steps and rays from one cell.
ir::Entry use_tables(ir::Graph& graph, const ir::Entry& entry, bool extract);

// Turns each ray into steps of doubling length, only as many as the board needs.
ir::Entry expand_rays(ir::Graph& graph, const ir::Entry& entry);

// Turns each fill into a loop, which stops early once its question is answered.
ir::Entry expand_fills(ir::Graph& graph, const ir::Entry& entry);

}  // namespace gamec::optimise
