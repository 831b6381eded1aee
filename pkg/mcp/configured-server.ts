import type { Connection } from "./connection.ts";

export function configuredServer(_root: string, _name: string): Connection {
  throw new Error("configuredServer is not written yet");
}
