import { type CallToolResult, fromJsonSchema, type JsonSchemaType, McpServer } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { UserError } from "../project/errors.ts";
import { megabytes } from "../project/file-system.ts";
import { host } from "../project/host.ts";
import type { CheckOptions } from "../project/options.ts";
import { auditTool } from "./audit-tool.ts";
import { explainTool } from "./explain-tool.ts";
import { limitLines, MAX_MESSAGE_BYTES } from "./line-limit.ts";
import { clipError } from "./reply.ts";
import type { Tool } from "./tool.ts";
import { verifyTool } from "./verify-tool.ts";
import { Workspace } from "./workspace.ts";

const INSTRUCTIONS =
  "ax-check lints what agents read about a project: MCP tools, skills, instruction files and manifests. " +
  "Call `verify` after changing any of them.";

const INVALID_REQUEST = -32_600;

const INTERNAL_NEXT_STEP =
  "This is a fault in ax-check. The server still runs: try a narrower path, and tell the user.";

function errorReply(error: unknown, nextStep: string): CallToolResult {
  // The core words its TypeErrors for users.
  const isExpected = error instanceof UserError || error instanceof TypeError;
  const cause = clipError(error instanceof Error ? error.message : String(error));
  return {
    isError: true,
    content: [{ type: "text", text: `${cause}\n${isExpected ? nextStep : INTERNAL_NEXT_STEP}` }],
  };
}

/** The SDK's own refusal of arguments names neither the ones that there are nor a next step. */
function inputSchemaOf<Arguments>({ name, parameters: properties, required }: Tool<Arguments>) {
  const jsonSchema = { type: "object", properties, ...(required && { required }), additionalProperties: false };
  const standard = fromJsonSchema<Arguments>(jsonSchema as JsonSchemaType)["~standard"];
  const message = `call \`${name}\` again with its own arguments: ${Object.keys(properties).join(", ")}`;
  async function validate(value: unknown) {
    const result = await standard.validate(value);
    return result.issues ? { issues: [...result.issues, { message }] } : result;
  }
  return { "~standard": { ...standard, validate } };
}

function register<Arguments>(server: McpServer, tool: Tool<Arguments>, workspace: Workspace): void {
  const { name, title, description } = tool;
  const { online, catalogues = [] } = workspace.options;
  const reachesOut = online === true || catalogues.some((catalogue) => "url" in catalogue || "command" in catalogue);
  server.registerTool(
    name,
    {
      title,
      description,
      inputSchema: inputSchemaOf(tool),
      outputSchema: fromJsonSchema(tool.outputSchema as JsonSchemaType),
      annotations: {
        readOnlyHint: true,
        destructiveHint: false,
        idempotentHint: true,
        openWorldHint: tool.usesProject && reachesOut,
      },
    },
    async (input, { mcpReq }) => {
      try {
        return await tool.call(input, workspace, mcpReq.signal);
      } catch (error) {
        return errorReply(error, tool.nextStep);
      }
    },
  );
}

function createServer(workspace: Workspace): McpServer {
  const server = new McpServer(
    { name: "ax-check", version: host.about().version },
    { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
  );
  register(server, verifyTool, workspace);
  register(server, auditTool, workspace);
  register(server, explainTool, workspace);
  return server;
}

/**
 * Serves MCP on stdio, in both protocol eras, until the client closes its end. Calls read only under `roots`
 * (default: the working directory), and reach only the servers that `project` names. Those must be connections: an entry of
 * an MCP config would be looked up at each call's path, which would let a call choose the program.
 */
export async function serve({ roots, project }: { roots: readonly string[]; project: CheckOptions }): Promise<void> {
  const workspace = new Workspace(roots, project);
  const ended = new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve));
  const complain = (message: string) => process.stderr.write(`ax-check serve: ${clipError(message)}\n`);
  const lines = limitLines((id) => {
    const message = `The call is larger than ${megabytes(MAX_MESSAGE_BYTES)}. Save the text, and give its path.`;
    complain(message);
    if (id !== undefined)
      void transport.send({ jsonrpc: "2.0", id, error: { code: INVALID_REQUEST, message } }).catch(() => {});
  });
  const transport = new StdioServerTransport(process.stdin.pipe(lines), process.stdout, { maxBufferSize: Infinity });
  const connection = serveStdio(() => createServer(workspace), {
    transport,
    onerror: (error) => complain(error.message),
  });
  await ended;
  await connection.close();
}
