/** A fault in what the user asked for or set up. Its message says what to do, so no stack is shown. */
export class UserError extends Error {
  override name = "UserError";
}
