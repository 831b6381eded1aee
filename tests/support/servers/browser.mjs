// Stands in for a browser: it opens the address that it is given, and follows the redirects.

await fetch(process.argv[2]);
