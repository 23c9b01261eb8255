// Follows the page's server, which makes a new edition whenever a rule file is saved.

const interval = 500;

export interface Follower {
  /** Returns the tag of the edition. */
  update(edition: Document): Promise<string>;
  setReachable(isReachable: boolean): void;
}

export async function follow(firstTag: string, follower: Follower): Promise<never> {
  for (let tag = firstTag; ; ) {
    await new Promise((resume) => setTimeout(resume, interval));
    const html = await fetch("/", { cache: "no-store", headers: { "If-None-Match": `"${tag}"` } })
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => undefined);
    follower.setReachable(html !== undefined);
    if (html) tag = await follower.update(new DOMParser().parseFromString(html, "text/html"));
  }
}
