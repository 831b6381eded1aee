/** What `npm test` tells its own scripts about this checkout must not reach the user's project. */
export const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_prefix|loglevel))/.test(name)),
);
