import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";

export function createServer() {
  const server = new McpServer({ name: "depots", version: "1.0.0" });
  server.registerTool(
    "find_depot",
    {
      description: "Finds the depot nearest to a postcode, with its opening hours.",
      inputSchema: fromJsonSchema({
        type: "object",
        properties: { postcode: { type: "string", description: "The postcode to search from." } },
        required: ["postcode"],
      }),
    },
    ({ postcode }) => ({ content: [{ type: "text", text: `The depot for ${postcode} opens at 8:00.` }] }),
  );
  return server;
}
