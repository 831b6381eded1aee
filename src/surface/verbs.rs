//! The verbs that tool names are made of.

/// Verbs in one row mean the same in a tool's name.
const SYNONYMS: &[&[&str]] = &[
    &["get", "fetch", "retrieve", "read", "load"],
    &["create", "add", "new", "insert"],
    &["update", "edit", "modify", "change"],
    &["delete", "remove", "destroy", "erase"],
    &["search", "find", "lookup"],
    &["run", "execute", "exec"],
];

/// Sorted.
const OTHERS: &[&str] = &[
    "activate", "analyse", "analyze", "append", "apply", "approve", "archive", "ask", "assign", "attach", "book",
    "boot", "browse", "build", "calculate", "call", "cancel", "capture", "check", "clean", "clear", "click", "clone",
    "close", "compare", "compute", "configure", "confirm", "connect", "convert", "copy", "count", "crawl", "deploy",
    "describe", "detect", "disable", "disconnect", "discover", "download", "drag", "drop", "enable", "evaluate",
    "explain", "export", "extract", "fill", "filter", "fork", "format", "generate", "handle", "hover", "import",
    "inspect", "install", "invoke", "kill", "launch", "link", "list", "make", "manage", "mark", "merge", "move",
    "navigate", "open", "parse", "patch", "pause", "post", "press", "preview", "print", "publish", "pull", "purge",
    "push", "put", "query", "record", "refresh", "reject", "rename", "render", "replace", "reply", "rerun", "reset",
    "resize", "resolve", "restart", "restore", "resume", "retry", "save", "scan", "schedule", "scrape", "scroll",
    "select", "send", "set", "show", "start", "stop", "store", "submit", "subscribe", "summarize", "swipe", "switch",
    "sync", "take", "tap", "toggle", "track", "transfer", "translate", "trigger", "uninstall", "unsubscribe", "upload",
    "upsert", "validate", "verify", "view", "wait", "watch", "write",
];

/// The first of the verbs that mean the same as `word`.
pub fn meaning(word: &str) -> Option<&'static str> {
    SYNONYMS.iter().find(|row| row.contains(&word)).map(|row| row[0])
}

pub fn is_verb(word: &str) -> bool {
    OTHERS.binary_search(&word).is_ok() || meaning(word).is_some()
}
