/** The mean milliseconds of `work(seed)`, after the engine has had a second to optimise it. */
export function meanTime(seeds, work) {
  const warm = performance.now() + 1000;
  for (let seed = seeds + 1; performance.now() < warm; seed++) work(seed);
  const started = performance.now();
  for (let seed = 1; seed <= seeds; seed++) work(seed);
  return (performance.now() - started) / seeds;
}
