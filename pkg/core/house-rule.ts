/** Only built-in rules may start so. */
export const isHouseRule = (id: string): boolean => !id.startsWith("AXC-");
