//! The one lexicon: the words with which a text says that a thing need not be there.

use super::history::Past;
use super::passage::Passage;
use crate::text::names;
use crate::text::prose::Words;

/// One thing that a text may say of a name, by where its words stand.
pub struct Cue {
    /// Right before the name, articles and nouns such as "file" aside.
    before: &'static [&'static str],
    /// Right after it, "is" and "has been" aside.
    after: &'static [&'static str],
    /// Anywhere earlier in the sentence. These are weaker: they may be about something else.
    earlier: &'static [&'static str],
    /// In the heading, the column's header, or the end of what introduces the list.
    titles: &'static [&'static str],
}

const FILLERS: &[&str] = &[
    "the", "a", "an", "its", "our", "this", "either", "both", "only", "any", "mcp", "tool", "tools", "file", "files",
    "folder", "directory", "script", "function", "flag", "variable", "_", "and", "or",
];
const LINKS: &[&str] = &[
    "tool", "tools", "file", "files", "folder", "directory", "script", "function", "method", "class", "flag",
    "variable", "is", "are", "was", "were", "has", "have", "been", "does", "do", "will", "be", "since", "mcp", "now",
];

pub const GONE: Cue = Cue {
    before: &[
        "formerly", "previously", "renamed", "renamed from", "replaces", "replace", "replaced", "replacing", "removed",
        "deleted", "deprecated", "old", "legacy", "former", "was", "were", "no longer", "supersedes", "migrate from",
        "migrating from", "migrated from", "moved from", "extracted from", "ported from", "dropped", "obsolete",
        "retired", "used to be", "consolidates", "旧", "原", "已删除",
    ],
    after: &[
        "removed", "deleted", "renamed", "replaced", "deprecated", "legacy", "no longer", "superseded", "merged into",
        "retired", "gone", "obsolete", "moved", "became", "已移除", "已废弃", "已删除", "已不存在", "廃止", "削除",
    ],
    earlier: &["formerly", "previously", "used to", "no longer", "removed", "deleted", "renamed", "replaced", "moved"],
    titles: &[
        "removed", "deprecated", "legacy", "renamed", "changelog", "release notes", "version history", "recent changes",
    ],
};

/// What was true of one release need not be true now.
pub const RELEASE: Cue = Cue {
    before: &[],
    after: &[],
    earlier: &[],
    titles: &[
        "whats new", "changelog", "release notes", "latest release", "previous releases", "recent changes",
        "recent updates", "version history", "contributors",
    ],
};

pub const UPGRADE: Cue =
    Cue { before: &[], after: &[], earlier: &[], titles: &["migration", "migrating", "upgrading", "breaking changes"] };

/// It is not there, or must not be used.
pub const DENIED: Cue = Cue {
    before: &[
        "no", "not", "never", "without", "instead of", "rather than", "avoid", "no such", "not have", "not provide",
        "not expose", "not use", "never use", "dont use", "lacks", "wrong", "bad", "不要", "禁止",
    ],
    after: &[
        "not exist", "doesnt exist", "dont exist", "not available", "not supported", "unavailable", "missing", "absent",
    ],
    earlier: &["no", "not", "never", "dont", "doesnt", "isnt", "without", "instead of", "rather than", "avoid"],
    titles: &["not supported", "unsupported", "wrong", "bad", "dont", "avoid"],
};

pub const PLANNED: Cue = Cue {
    before: &["planned", "future", "proposed", "upcoming"],
    after: &["planned", "coming soon", "not yet", "not implemented", "todo", "to be", "would", "proposed", "future"],
    earlier: &[
        "planned", "proposed", "in the future", "eventually", "todo", "consider adding", "will add", "whether to",
    ],
    titles: &[
        "roadmap", "planned", "future", "upcoming", "todo", "proposed", "not implemented", "backlog", "to build",
        "to add", "not built", "计划", "路线图", "予定",
    ],
};

pub const EXAMPLE: Cue = Cue {
    before: &["e g", "eg", "example", "for instance", "such as", "like", "say", "例如", "例"],
    after: &[],
    earlier: &["e g", "eg", "example", "examples", "for instance", "such as", "like", "例如", "例"],
    titles: &["example", "examples", "naming", "good"],
};

pub const TO_CREATE: Cue = Cue {
    before: &[
        "create", "creates", "creating", "generate", "generates", "add", "adds", "adding", "put", "place", "make",
        "name it", "named", "called", "as", "new", "output", "outputs", "produces", "emits", "writes", "创建", "新建",
    ],
    after: &["generated", "created", "produced", "written", "auto generated", "new"],
    earlier: &[
        "create", "creates", "creating", "created", "generate", "generates", "generating", "generated", "write",
        "writes", "writing", "written", "save", "saves", "saved", "produce", "produces", "produced", "emit", "emits",
        "emitted", "scaffold", "place new", "put new", "copy", "copies", "copied", "rename", "move", "store in",
        "output to", "stores", "stored", "persist", "persists", "persisted", "download", "downloads", "downloaded",
        "installs", "installed", "initialize", "logged", "cached", "创建", "新建", "生成", "作成", "输出", "保存",
    ],
    titles: &["generated", "to create", "output files", "outputs", "new files", "creates", "created"],
};

/// It is there for some users, or some of the time.
pub const OPTIONAL: Cue = Cue {
    before: &["optional", "check for", "look for", "looks for"],
    after: &[
        "optional", "if present", "if it exists", "if exists", "exists", "if available", "if any", "when present",
        "if needed", "gitignored", "git ignored", "ignored", "untracked", "not committed", "not tracked",
        "not checked in", "local only", "runtime", "存在時",
    ],
    earlier: &[
        "if", "unless", "whether", "optional", "optionally", "check for", "look for", "looks for", "may", "might",
        "could", "would", "如果",
    ],
    titles: &["optional"],
};

/// It belongs to another project or machine.
pub const ELSEWHERE: &[&str] = &[
    "upstream", "sibling repo", "separate repo", "separate repository", "other repo", "another repo", "that repo",
    "that repository", "their project", "their repo", "their own", "your project", "your app", "your repo",
    "users project", "users repo", "target repo", "target project", "consumer", "consumers", "downstream",
    "at runtime", "gitignored", "git ignored", "on the server", "in the container", "home directory", "per project",
];

pub const PARAMETERS: &[&str] = &[
    "argument", "arguments", "arg", "args", "parameter", "parameters", "param", "params", "field", "fields", "option",
    "options", "key", "keys", "property", "properties", "input", "inputs", "参数", "字段", "パラメータ", "引数",
];

/// What a name may be called that is neither a tool nor a parameter.
pub const OTHER_THINGS: &[&str] = &[
    "setting", "settings", "variable", "variables", "flag", "flags", "scope", "scopes", "label", "labels", "metric",
    "metrics", "table", "tables", "column", "columns", "event", "events", "status", "value", "values", "mode", "modes",
    "prompt", "prompts", "resource", "resources", "skill", "skills", "agent", "agents", "subagent", "package",
    "packages", "module", "function", "functions", "method", "methods", "class", "file", "files", "directory",
    "folder", "hook", "hooks", "toolset", "toolsets", "category", "categories", "group", "groups", "handler", "helper",
    "type", "types", "branch", "library", "cli", "subcommand", "endpoint", "header", "error", "errors", "action",
    "actions", "operation", "operations", "permission", "permissions", "server", "plugin", "script", "config",
    "configuration", "environment", "env", "block", "feature", "graphql", "mutation", "api", "annotation",
    "annotations", "syntax", "format", "filter", "operator", "attribute",
];

/// What a tool gives back.
pub const OUTPUT: &[&str] = &["returns", "return", "returned", "output", "outputs", "response", "result", "results"];

pub const CROSSES: [char; 2] = ['❌', '✗'];
/// What heads an example of how not to do it.
pub const WRONG_WAY: &[&str] = &["wrong", "bad", "incorrect", "before", "old", "dont", "never"];

pub const STYLES: &[&str] = &[
    "naming", "camelcase", "pascalcase", "snake_case", "kebab case", "upper_snake_case", "screaming_snake_case", "命名",
];

/// A tool that is served only behind a switch.
pub const OPT_IN: &[&str] = &[
    "opt in", "off by default", "disabled by default", "not enabled by default", "only available", "available only",
    "requires client", "client capability", "if enabled", "when enabled", "must be enabled", "to enable", "enable it",
    "enabled with", "enabled via", "enabled by setting", "feature flag", "behind", "if available", "when available",
    "only registered", "experimental", "beta", "optional tools", "additional tools", "需要启用", "默认关闭",
];

/// "Do not edit `x`" and "write it in the style of `x`" take `x` to be there, whatever came before.
const TAKEN_FOR_GRANTED: &[&str] = &[
    "edit", "modify", "change", "touch", "delete", "remove", "bypass", "update", "see", "read", "style of", "based on",
    "following", "pattern in", "pattern of", "as in", "from", "using",
];

impl Cue {
    /// Its words stand next to the name, and so are surely about it.
    pub fn is_beside(&self, text: &Passage) -> bool {
        text.before.trimming(FILLERS).ends_with(self.before) || text.after.skipping(LINKS).starts_with(self.after)
    }

    /// Its words stand in the name's own clause, or in the sentence that introduces its list.
    pub fn is_in_clause(&self, text: &Passage) -> bool {
        let lead = if text.is_introduced() { text.intro.clone() } else { text.clause() };
        let is_granted = lead.trimming(FILLERS).ends_with(TAKEN_FOR_GRANTED);
        (lead.has(self.earlier) && !is_granted) || text.after.head(5).has(self.after)
    }

    /// One of its words is among the last few before the name.
    pub fn is_close(&self, text: &Passage) -> bool {
        let lead = text.clause().trimming(FILLERS);
        lead.tail(3).has(self.earlier) && !lead.ends_with(TAKEN_FOR_GRANTED)
    }

    /// Its words stand anywhere before the name in its sentence, or in what introduces it.
    pub fn is_earlier(&self, text: &Passage) -> bool {
        text.before.has(self.earlier) || text.intro.has(self.earlier)
    }

    /// In a fence, the comment at the end of the name's line starts with its words.
    pub fn is_in_comment(&self, text: &Passage) -> bool {
        let rest = text.place.and_then(|(_, source, own)| source[own.start()..].lines().next()).unwrap_or_default();
        let comment = [" # ", " // "].iter().find_map(|mark| rest.split_once(mark));
        text.is_fenced() && comment.is_some_and(|(_, comment)| Words::new(comment).starts_with(self.after))
    }

    /// Whether a label has one of the words that qualify a name.
    pub fn is_label(&self, label: &Words) -> bool {
        label.has(self.before)
    }

    /// Whether a sentence starts with one of its words, as an order does.
    pub fn opens(&self, sentence: &Words) -> bool {
        sentence.starts_with(self.earlier)
    }

    pub fn is_in_title(&self, text: &Passage) -> bool {
        [&text.heading, &text.intro.tail(6), &text.column].iter().any(|title| title.has(self.titles))
    }

    pub fn is_in_any_heading(&self, text: &Passage) -> bool {
        text.heading.has(self.titles) || text.outer_headings.has(self.titles)
    }
}

pub fn is_elsewhere(text: &Passage) -> bool {
    [&text.before, &text.after, &text.intro, &text.heading].iter().any(|words| words.has(ELSEWHERE))
}

/// The `owner` of a lead-in that ends as "… in owner/name:" does.
pub fn owner_in_lead<'c>(text: &Passage<'c>) -> Option<&'c str> {
    let (_, place) = text.raw_intro.strip_suffix(':')?.rsplit_once(" in ")?;
    let (owner, name) = place.split_once('/')?;
    (!name.is_empty() && !place.contains([' ', '`', '.']) && !name.contains('/')).then_some(owner)
}

pub fn titles_a_record(title: &Words) -> bool {
    title.has(RELEASE.titles) || title.has(UPGRADE.titles)
}

pub fn is_about_a_release(text: &Passage) -> bool {
    text.starts_with_version() || text.starts_with_date() || text.is_under_date() || RELEASE.is_in_any_heading(text)
}

/// It is on the old side of a table or a list of changes.
pub fn is_on_old_side(text: &Passage) -> bool {
    let is_short = text.column.iter().count() <= 3;
    (is_short && text.column.starts_with(&["old", "before", "previous", "was", "from"]))
        || text.raw_column.split(' ').any(names::is_version)
}

/// "`a` → `b`" and "`a` was slow" may be about what is there. On a line younger than its removal, they are not.
pub fn tells_of_a_change(text: &Passage) -> bool {
    let next = text.raw_after.trim_start();
    next.starts_with(['→', '⇒']) || next.starts_with("->") || text.after.starts_with(&["was", "were", "had", "used to"])
}

/// A sentence that has the new name beside the old one tells of the change, if it was written after it.
pub fn names_successor(text: &Passage, past: &Past) -> bool {
    let successor = past.removal().and_then(|removal| removal.to);
    successor.is_some_and(|to| text.raw_before.contains(to) || text.raw_after.contains(to))
}

/// "Remove `a` and `b`": if they are not there, it has been done.
pub fn orders_removal(text: &Passage) -> bool {
    let lead = if text.is_introduced() { &text.intro } else { &text.before };
    lead.starts_with(&["remove", "delete", "drop"]) && !lead.has(&["from", "in"])
}

/// "Redux's `x`".
pub fn is_anothers(text: &Passage) -> bool {
    let owner = text.raw_before.trim_end().rsplit(' ').next().unwrap_or_default();
    owner.starts_with(char::is_uppercase) && (owner.ends_with("'s") || owner.ends_with("’s"))
}

/// "A `x` would help" and "don't look for a `x` tool" do not take it to be there. "It has a `x` tool" does.
pub fn is_indefinite(text: &Passage) -> bool {
    const HAVING: &[&str] = &[
        "has", "have", "is", "theres", "provides", "offers", "exposes", "includes", "ships", "contains", "adds",
        "added", "with", "via", "through", "uses", "use", "and", "also", "now",
    ];
    let lead = text.before.trimming(&["dedicated", "separate", "simple", "single", "small", "special", "proper"]);
    lead.ends_with(&["a", "an"]) && !lead.trimming(&["a", "an"]).ends_with(HAVING)
}

/// "`a` > `b`" and "❌ `a`" show a habit, and name nothing.
pub fn is_contrasted(text: &Passage) -> bool {
    text.raw_after.starts_with(" > `")
        || text.raw_before.ends_with("` > ")
        || text.raw_before.contains(CROSSES)
        || Words::new(text.raw_before).starts_with(&["good", "bad", "wrong", "incorrect"])
}

/// Words that name a kind of thing, and no one thing.
const GENERIC: &[&str] = &[
    "a", "action", "agent", "b", "camel", "case", "class", "command", "component", "crate", "dep", "dependency",
    "feature", "file", "function", "handler", "here", "kebab", "lib", "library", "location", "mcp", "method", "module",
    "name", "new", "noun", "org", "package", "packages", "pascal", "pkg", "plugin", "project", "recipe", "resource",
    "rule", "scope", "script", "server", "service", "skill", "snake", "target", "task", "tool", "tools", "type",
    "verb", "x", "y",
];

fn is_generic_word(word: &str) -> bool {
    GENERIC.contains(&word.trim_end_matches(char::is_numeric))
}

/// `tool_name` and `package`. As a path such a name may be real, so paths do not ask.
pub fn is_generic(name: &str) -> bool {
    names::lower_words(name).iter().all(|word| is_generic_word(word))
}

/// Whether it has a gap for the reader to fill, as `<name>` and `*.ts` have.
pub fn is_pattern(text: &str) -> bool {
    text.contains(['<', '>', '{', '}', '[', ']', '*', '$', '…', '%', '|']) || text.contains("...")
}

/// Whether a path or a name stands for any of its kind.
pub fn is_placeholder(text: &str) -> bool {
    const ANYWHERE: &[&str] =
        &["foo", "baz", "xx", "xxx", "xyz", "yyyy", "nnn", "nnnn", "whatever", "something", "specific"];
    const FIRST: &[&str] =
        &["my", "your", "some", "another", "dummy", "nonexistent", "myorg", "yourorg", "acme", "myapp"];
    const ALONE: &[&str] = &["bar", "x", "name", "filename", "example", "scope", "org"];
    let is_stand_in = |segment: &str| {
        let words = names::lower_words(segment.split('.').next().unwrap_or_default());
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        match words[..] {
            _ if words.iter().any(|word| ANYWHERE.contains(word)) => true,
            _ if words.iter().any(|word| word.strip_prefix("my").is_some_and(is_generic_word)) => true,
            [first, ..] if FIRST.contains(&first) => true,
            [only] => ALONE.contains(&only),
            ["test", "file" | "name" | "module"] => true,
            ["example" | "sample" | "new", kind] | [kind, "name" | "x"] | [.., "my" | "your", kind] => {
                is_generic_word(kind)
            }
            _ => false,
        }
    };
    is_pattern(text) || text.contains("path/to") || text.contains("path_to") || text.split('/').any(is_stand_in)
}
