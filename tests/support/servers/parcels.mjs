import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";

function tool(name, description, parameter, parameterDescription) {
  const properties = { [parameter]: { type: "string", description: parameterDescription } };
  return { name, description, inputSchema: { type: "object", properties, required: [parameter] } };
}

export const PARCEL_TOOLS = [
  tool("book_parcel", "Books a courier to collect a parcel from an address.", "address", "Where to collect it."),
  tool("track_parcel", "Reports the last depot that scanned a shipment.", "parcel_id", "The id from booking."),
  tool("list_depots", "Lists sorting centres in one country, with opening hours.", "country", "A two-letter code."),
];

/** A server on the official SDK, for any transport. */
export function createParcelServer({ name = "parcels", instructions, tools = PARCEL_TOOLS, prompts = [] } = {}) {
  const server = new McpServer({ name, version: "1.0.0" }, { instructions });
  for (const { name: toolName, description, inputSchema } of tools) {
    server.registerTool(toolName, { description, inputSchema: fromJsonSchema(inputSchema) }, () => {
      throw new Error("ax-check must never call a tool");
    });
  }
  for (const { name: promptName, description } of prompts) {
    server.registerPrompt(promptName, { description }, () => ({ messages: [] }));
  }
  return server;
}
