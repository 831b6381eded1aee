import { createWorkspace } from "../workspace/model.ts";
import { servedFile } from "./catalogue.ts";

const CONTENTS = {
  order: "its lines, totals and buyer",
  refund: "the amount returned and the reason",
  invoice: "its due date and tax",
  customer: "their addresses and contact details",
  product: "its title, images and price",
  variant: "its size, colour and barcode",
  collection: "the items that it groups",
  discount: "its code and expiry",
  shipment: "its carrier and tracking number",
  supplier: "their terms and lead time",
  warehouse: "its location and capacity",
  payout: "the bank account and the sum",
  dispute: "the evidence and the deadline",
  subscription: "its plan and next renewal",
  review: "its rating and text",
  cart: "what the shopper has picked",
  voucher: "its remaining balance",
  page: "its body and web address",
  article: "its author and tags",
  redirect: "its source and target",
  theme: "its templates and fonts",
  webhook: "its topic and endpoint",
  market: "its countries and currency",
  channel: "where the goods are sold",
};

const tools = Object.entries(CONTENTS).map(([noun, contents]) => ({
  name: `read_${noun}`,
  description: `Read one ${noun} by id, with ${contents}.`,
  inputSchema: {
    type: "object",
    properties: { id: { type: "string", description: `The ${noun}'s id.` } },
    required: ["id"],
  },
}));

const readme = `# Shop

This server has one tool for each endpoint of the shop's API, and every one of them takes up context in every request.

## Tools

- \`read_order\` reads an order.
- \`read_customer\` reads a customer.
- \`read_product\` reads a product.

The Catalogue view shows what they cost.
`;

export const endpoints = createWorkspace("One tool per endpoint", [
  { path: "README.md", content: readme },
  servedFile(tools),
]);
