/** The source of a server. Each tool is a name, a description and the fields of its Zod schema. */
export const serverOf = (...tools) => `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
const server = new McpServer({ name: "post", version: "1.0.0" });
${tools
  .map(
    ([name, description, fields = ""]) =>
      `server.registerTool(${JSON.stringify(name)}, { description: ${JSON.stringify(description)}, inputSchema: { ${fields} } }, run);`,
  )
  .join("\n")}
`;

export const BOOK = [
  "book_parcel",
  "Books a courier. It costs money.",
  'speed: z.enum(["slow", "fast"]).default("slow"), to: z.string().describe("An address.")',
];
export const TRACK = ["track_parcel", "Gives the last scan of a parcel.", "id: z.string()"];
export const LIST = ["list_parcels", "Lists what is under way."];
export const PRINT = ["print_label", "Prints a label as PDF.", "pages: z.number()"];
