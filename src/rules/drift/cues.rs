//! What a sentence says about a path or a command in it: that it should be there, or not.

use crate::surface::SurfaceFile;
use crate::syntax::markdown::{Block, BlockKind};
use crate::text::Span;
use crate::text::prose::{self, Words};

const TO_CREATE: &[&str] = &[
    "create", "creates", "creating", "created", "generate", "generates", "generating", "generated", "write", "writes",
    "writing", "written", "save", "saves", "saved", "output", "outputs", "produce", "produces", "produced", "emit",
    "emits", "emitted", "scaffold", "new", "copy", "copies", "copied", "rename", "move", "store", "stores", "stored",
    "persist", "persists", "persisted", "download", "downloads", "downloaded", "installs", "installed", "initialize",
    "logged", "cached", "创建", "新建", "生成", "作成", "输出", "保存",
];
const TO_ADD: &[&str] = &["add", "adds", "adding", "put", "place", "make", "name it", "named", "called", "as"];
const NOT_THERE: &[&str] = &[
    "no", "not", "never", "dont", "doesnt", "isnt", "without", "instead of", "rather than", "avoid", "formerly",
    "previously", "used to", "removed", "deleted", "renamed", "moved", "replaced", "replaces", "old", "former", "was",
    "were", "no longer", "wrong", "bad", "不要", "已删除", "禁止",
];
const SAID_AFTER: &[&str] = &[
    "removed", "deleted", "renamed", "no longer", "not exist", "doesnt exist", "gone", "generated", "created",
    "gitignored", "ignored", "untracked", "not committed", "not tracked", "not checked in", "local only", "not yet",
    "planned", "todo", "optional", "if present", "if it exists", "if exists", "exists", "if available", "if any",
    "when present", "if needed", "new", "to be", "runtime", "produced", "written", "was", "is missing", "is absent",
];
const CONDITIONAL: &[&str] = &[
    "if", "unless", "whether", "optional", "optionally", "check for", "look for", "looks for", "may", "might", "could",
    "would", "如果",
];
const EXAMPLE: &[&str] = &["e g", "eg", "example", "examples", "for instance", "such as", "like", "say", "例如", "例"];
const ELSEWHERE: &[&str] = &[
    "upstream", "sibling repo", "separate repo", "separate repository", "other repo", "another repo", "that repo",
    "that repository", "their", "your project", "your app", "your repo", "users project", "users repo", "target repo",
    "target project", "consumer", "consumers", "downstream", "at runtime", "gitignored", "git ignored",
    "on the server", "in the container", "home directory", "per project",
];
const NOT_NOW: &[&str] = &[
    "planned", "future", "roadmap", "todo", "proposed", "removed", "legacy", "deprecated", "history", "changelog",
    "output", "outputs", "generated", "to create", "recent changes",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stance {
    /// The text takes it to be there.
    Asserted,
    Example,
    /// It is to be made, is gone, is optional, or belongs to another project.
    Excused,
}

pub fn stance(file: &SurfaceFile, block: &Block, span: Span) -> Stance {
    let document = file.document();
    let text_of = |id: Option<usize>| id.map_or("", |id| document.blocks[id].span.slice(file.text));
    let intro = Words::outside_code(prose::closing(text_of(block.intro)));
    let heading = Words::outside_code(prose::opening(text_of(block.heading)));
    let is_fence = matches!(block.kind, BlockKind::Fence { .. });
    let (before, after) = if is_fence {
        let line = prose::line_around(file.text, span);
        let previous = file.text[block.span.start().min(line.start())..line.start()]
            .lines()
            .next_back()
            .filter(|previous| previous.trim_start().starts_with('#'));
        (
            prose::opening(previous.unwrap_or_default()),
            line.slice(file.text).split_once(" #").map_or("", |(_, comment)| comment),
        )
    } else {
        prose::sentence_around(file.text, block.span, span)
    };
    let (before, after) = (Words::outside_code(before), Words::outside_code(after));
    let column =
        Words::new(prose::opening(text_of(block.series.filter(|_| matches!(block.kind, BlockKind::Cell { .. })))));

    // A comment on a command says what the command does, and nothing of whether it exists.
    let is_excused = !is_fence
        && (before.has(TO_CREATE)
            || before.trimming(&["a", "an", "the", "file", "it", "_", "and", "or"]).ends_with(TO_ADD)
            || before.tail(6).has(NOT_THERE)
            || before.has(CONDITIONAL)
            || after.head(5).has(SAID_AFTER)
            || column.has(NOT_THERE)
            || column.has(TO_CREATE)
            || (before.iter().all(|word| word == "_")
                && (intro.has(TO_CREATE) || intro.has(CONDITIONAL) || intro.tail(4).has(NOT_THERE))));
    if is_excused
        || heading.has(NOT_NOW)
        || [&before, &after, &intro, &heading].iter().any(|words| words.has(ELSEWHERE))
    {
        Stance::Excused
    } else if before.has(EXAMPLE) || intro.tail(5).has(EXAMPLE) || heading.has(&EXAMPLE[2..4]) || column.has(EXAMPLE) {
        Stance::Example
    } else {
        Stance::Asserted
    }
}

/// Whether a path or a name stands for any of its kind.
pub fn is_placeholder(text: &str) -> bool {
    const WORDS: &[&str] = &[
        "foo", "bar", "baz", "my", "your", "xx", "xxx", "xyz", "some", "yyyy", "nnn", "nnnn", "x", "name", "filename",
        "whatever", "something", "example",
    ];
    text.contains(['<', '>', '{', '}', '[', ']', '*', '$', '…', '%', '|'])
        || text.contains("...")
        || text.contains("path/to")
        || crate::text::names::split(text).iter().any(|word| WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)))
}
