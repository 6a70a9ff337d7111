// For libraries that insist on fetching what is already in memory.

/**
 * Replaces some members of an object for as long as `work` takes.
 * @template T
 * @param {Record<string, any>} owner
 * @param {Record<string, unknown>} members
 * @param {() => Promise<T>} work
 */
export async function withStandIn(owner, members, work) {
  const originals = Object.fromEntries(Object.keys(members).map((name) => [name, owner[name]]));
  Object.assign(owner, members);
  try {
    return await work();
  } finally {
    Object.assign(owner, originals);
  }
}
