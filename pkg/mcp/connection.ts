export type Connection = { name?: string } & (
  | { url: string; headers?: Record<string, string> }
  | { command: string; args: string[]; env?: Record<string, string>; cwd?: string }
);
export declare function parseCommand(line: string): { command: string; args: string[]; env?: Record<string, string> };
export declare function parseHeader(text: string, env: Record<string, string | undefined>): [string, string];
export declare function describeConnection(connection: Connection): string;
