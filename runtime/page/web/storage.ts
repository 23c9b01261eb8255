// The browser's storage, which may be full or denied, and may hold anything.

export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`gamec ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** False if it could not be stored. */
export function remember(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(`gamec ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
