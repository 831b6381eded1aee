//! Finds every name that could be a tool's. It errs on the side of many; the signals decide.

use std::rc::Rc;

use super::naming::{Naming, Qualifier, ToolMention};
use crate::drift::Project;
use crate::drift::mention::{Form, Mention, kept};
use crate::surface::SurfaceFile;
use crate::surface::catalogue::Shape;
use crate::surface::kind::FileKind;
use crate::surface::manifests::servers_of;
use crate::surface::setup::hooks;
use crate::syntax::Value;
use crate::syntax::markdown::{Block, BlockKind, InlineKind};
use crate::text::Span;
use crate::text::names::Style;
use crate::text::prose::{Words, opening};

pub const ALLOW_LISTS: [&str; 5] = ["allowed-tools", "allowedTools", "tools", "disallowed-tools", "disallowedTools"];

/// The keys under which an MCP config lists some of a server's tools.
pub const SERVER_LISTS: [&str; 6] =
    ["tools", "enabled_tools", "disabled_tools", "includeTools", "autoApprove", "alwaysAllow"];

pub fn mentions(file: &SurfaceFile) -> Rc<Vec<ToolMention>> {
    kept(file, find)
}

fn find(file: &SurfaceFile) -> Vec<ToolMention> {
    let mut found = Vec::new();
    if file.kind.is_markdown() {
        let lists = file
            .frontmatter()
            .into_iter()
            .flat_map(|frontmatter| ALLOW_LISTS.iter().filter_map(|key| frontmatter.fields.get(key)));
        lists.for_each(|list| allow_list(file, list, &mut found));
        for (id, block) in file.document().blocks.iter().enumerate() {
            let start = found.len();
            match block.kind {
                BlockKind::Fence { .. } => fenced(file, block.span.slice(file.text), &mut found),
                _ => in_text(file, block, &mut found),
            }
            found[start..].iter_mut().for_each(|mention| mention.block = Some(id));
        }
    } else if let Some(root) = file.root().filter(|_| matches!(file.kind, FileKind::Settings | FileKind::McpConfig)) {
        root.get("permissions").into_iter().for_each(|permissions| allow_list(file, permissions, &mut found));
        matched_tools(file, &mut found);
        found.retain(|mention| mention.detail.qualifier.is_some());
        for server in servers_of(root) {
            let qualifier = Qualifier { span: server.key_span, is_explicit: true };
            let lists = SERVER_LISTS.iter().flat_map(|key| server.value.items_of(key));
            found.extend(
                lists.filter_map(|item| list_item(file, item)).map(|mention| Mention {
                    detail: Naming { qualifier: Some(qualifier), ..mention.detail },
                    ..mention
                }),
            );
        }
        if file.kind == FileKind::Settings {
            root.walk(&mut |value| {
                found.extend(value.items_of("tools").iter().filter_map(|item| list_item(file, item)))
            });
        }
    }
    found
}

fn list_item<'a>(file: &SurfaceFile<'a>, item: &'a Value<'a>) -> Option<ToolMention> {
    let written = item.string().or(item.string_of("name"))?.span.slice(file.text);
    ToolMention::parse(file.id, file.text, written, Form::Listed)
        .filter(|(_, rest)| rest.is_empty())
        .map(|(mention, _)| mention)
}

/// The names in catalogues and manifests that do not themselves say what is served.
pub fn listed<'a>(project: &Project<'_, 'a>) -> Vec<ToolMention> {
    let is_claim = |shape, file| shape != Shape::Source && project.files[file].kind != FileKind::JsonLines;
    let catalogues = project.linted_catalogues().filter(|catalogue| {
        !catalogue.is_served && !catalogue.is_replaced && is_claim(catalogue.shape, catalogue.place.file)
    });
    let tools = catalogues.flat_map(|catalogue| &catalogue.tools);
    tools
        .filter_map(|tool| {
            let naming = Naming { leads: true, ..Naming::default() };
            Some(Mention::new(tool.at(tool.name?.span), tool.name?.text, Form::Listed, naming))
        })
        .collect()
}

fn allow_list<'a>(file: &SurfaceFile<'a>, list: &'a Value<'a>, found: &mut Vec<ToolMention>) {
    list.walk(&mut |value| {
        let written = if value.as_str().is_some() { value.span.slice(file.text) } else { "" };
        let mut depth = 0usize;
        let items = written.split(|c: char| {
            depth = if c == '(' { depth + 1 } else { depth.saturating_sub(usize::from(c == ')')) };
            depth == 0 && (c.is_whitespace() || ",[]\"'".contains(c))
        });
        let parsed = items.filter_map(|item| ToolMention::parse(file.id, file.text, item, Form::Allowed));
        found.extend(parsed.filter(|(_, rest)| rest.is_empty()).map(|(mention, _)| mention));
    });
}

/// The tools that a hook's matcher names whole. In a regular expression, a name may be the start of one.
fn matched_tools(file: &SurfaceFile<'_>, found: &mut Vec<ToolMention>) {
    let matchers = hooks::events(file).flat_map(hooks::Event::tool_matchers).map(|one| one.span.slice(file.text));
    for matcher in matchers.filter(|matcher| hooks::is_exact(matcher) || matcher.ends_with('$')) {
        let parsed =
            hooks::alternatives(matcher).filter_map(|name| ToolMention::parse(file.id, file.text, name, Form::Allowed));
        found.extend(parsed.filter(|(_, rest)| rest.is_empty()).map(|(mention, _)| mention));
    }
}

/// Calls `take` with each name in `part` that starts at a word's edge, and with what follows it.
fn each_name<'a>(file: &SurfaceFile<'a>, part: &'a str, form: Form, mut take: impl FnMut(ToolMention, &'a str)) {
    let is_word_byte = |byte: u8| byte.is_ascii_alphanumeric() || b"_-\\./@$<#:%".contains(&byte);
    let mut rest = part;
    while let Some(start) = rest.bytes().position(is_word_byte) {
        rest = &rest[start..];
        let mut length = rest.bytes().take_while(|&byte| is_word_byte(byte)).count();
        let word = &rest[..length];
        // In `functions.mcp__s__t` the qualifier starts inside the word; `/mcp__s__p` is a prompt.
        let from = word.find("mcp__").filter(|&at| word[..at].ends_with(['.', ':'])).unwrap_or(0);
        if let Some((mention, after)) = ToolMention::parse(file.id, file.text, &rest[from..], form) {
            let goes_on = after
                .strip_prefix(['.', '/', ':', '@'])
                .is_some_and(|more| more.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '/'));
            length = length.max(rest.len() - after.len());
            if !goes_on {
                take(mention, after);
            }
        }
        rest = &rest[length..];
    }
}

fn is_file_extension(ending: &str) -> bool {
    ["ts", "tsx", "js", "mjs", "cjs", "py", "go", "rs", "sh", "md", "json", "yaml", "yml", "toml"].contains(&ending)
}

/// A code span or bold text that is one name, perhaps with arguments.
fn whole<'a>(file: &SurfaceFile<'a>, content: &'a str, form: Form) -> Option<ToolMention> {
    let (mut mention, rest) = ToolMention::parse(file.id, file.text, content, form)?;
    let after_space = rest.strip_prefix(' ').unwrap_or_default();
    if let Some(member) = rest
        .strip_prefix('.')
        .filter(|member| member.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte)))
    {
        if is_file_extension(member.rsplit('.').next().unwrap_or(member)) {
            return None;
        }
        mention.detail.member = Some(Span::of(member, file.text));
    } else if after_space.starts_with('{') {
        mention.detail.arguments = Some(Span::of(after_space, file.text));
    } else if !(rest.is_empty()
        || rest.starts_with('(')
        || (rest == ":" && form == Form::Strong)
        || mention.detail.qualifier.is_some_and(|qualifier| qualifier.is_explicit))
    {
        return None;
    }
    Some(mention)
}

/// Whether a mention is what its heading, item or cell is about.
fn leads(text: &str, block: &Block, mention: &ToolMention) -> bool {
    let before = Span::new(block.span.start(), mention.outer.start()).slice(text);
    if before.len() > 100 {
        return false;
    }
    let words = Words::new(before.trim_start_matches("<strong>").trim_start_matches("<b>"));
    let is_label = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit()) || matches!(word, "tool" | "name" | "x");
    // "Web search (`web_search`)" gives a title first.
    let follows_title = before.ends_with('(')
        && mention.form == Form::Code
        && words.iter().count() <= 5
        && !before.contains('`')
        && text[mention.outer.end()..].starts_with(')')
        && block.kind != BlockKind::Paragraph;
    // In "Tool registration" the second word is no name.
    let is_phrase = mention.form == Form::Prose
        && mention.style() == Style::Word
        && before.ends_with(' ')
        && before.trim_end().ends_with(char::is_alphabetic);
    (words.iter().all(is_label) && !is_phrase) || follows_title
}

fn in_text<'a>(file: &SurfaceFile<'a>, block: &Block, found: &mut Vec<ToolMention>) {
    let start = found.len();
    let mut taken: Vec<Span> = Vec::new();
    for inline in file.document().inlines_of(block) {
        let content = inline.span.slice(file.text);
        let mention = match inline.kind {
            InlineKind::Code => whole(file, content, Form::Code),
            InlineKind::Strong => whole(file, content, Form::Strong),
            _ => None,
        };
        if inline.kind == InlineKind::Code && mention.is_none() {
            fenced(file, content, found);
        }
        if mention.is_some() || matches!(inline.kind, InlineKind::Code | InlineKind::Link | InlineKind::Image) {
            taken.push(inline.span);
        }
        found.extend(mention.map(|mention| Mention { outer: inline.outer, ..mention }));
    }
    taken.extend(file.document().comments_in(block));
    taken.retain(|span| block.span.contains(*span));
    taken.sort();
    taken.push(Span::new(block.span.end(), block.span.end()));

    let mut from = block.span.start();
    for span in taken {
        each_name(file, Span::new(from, span.start()).slice(file.text), Form::Prose, |mut mention, after| {
            let is_compound = !matches!(mention.style(), Style::Word | Style::Constant)
                && crate::text::names::split(&mention.name).len() > 1;
            let stands_alone = after.trim_start().chars().next().is_none_or(|c| !c.is_alphanumeric());
            let is_titled = block.kind != BlockKind::Paragraph && block.kind != BlockKind::Html;
            if is_titled
                && (stands_alone || mention.style() == Style::Snake)
                && (is_compound || mention.style() == Style::Word)
                && leads(file.text, block, &mention)
            {
                mention.form = Form::Label;
            }
            // A paragraph of "name: what it does" lines is a list without bullets.
            if mention.style() == Style::Snake
                && after.starts_with(':')
                && file.text[..mention.outer.start()].ends_with('\n')
            {
                (mention.form, mention.detail.leads) = (Form::Label, true);
            }
            if is_compound
                || mention.form == Form::Label
                || mention.detail.qualifier.is_some_and(|qualifier| qualifier.is_explicit)
            {
                found.push(mention);
            }
        });
        from = from.max(span.end());
    }
    for mention in
        found[start..].iter_mut().filter(|mention| matches!(mention.form, Form::Code | Form::Strong | Form::Label))
    {
        mention.detail.leads |= leads(file.text, block, mention);
    }
}

/// In code, only what is qualified, called, requested or listed as a tool counts.
fn fenced<'a>(file: &SurfaceFile<'a>, code: &'a str, found: &mut Vec<ToolMention>) {
    const NAME_KEYS: &[&str] = &["name", "tool", "tool_name", "toolname"];
    const ARGUMENT_KEYS: &[&str] = &["arguments", "args", "params", "parameters", "input"];
    let code_start = Span::of(code, file.text).start();
    each_name(file, code, Form::Fenced, |mut mention, after| {
        let before = &file.text[file.text.ceil_char_boundary(mention.outer.start().saturating_sub(40).max(code_start))
            ..mention.outer.start()];
        let is_quoted = before.ends_with(['"', '\'']) && after.starts_with(['"', '\'']) && !after[1..].starts_with(':');
        // First on its line, or second, after the program that runs it.
        let lead = before.rsplit('\n').next().unwrap_or_default().trim().trim_start_matches(['│', '|']);
        let next = after.trim_start_matches(' ');
        let is_variable = next.trim_start_matches(['+', '-', '|', '*']).starts_with('=') || next.starts_with(':');
        let starts_line = lead.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-') && !is_variable;
        // In `tool: string` and `tool: Definition` a type follows.
        if is_quoted || (before.ends_with("ool: ") && !matches!(mention.style(), Style::Word | Style::Pascal)) {
            let (lead, next) = (Words::new(before), Words::new(&after[..after.floor_char_boundary(40)]));
            let is_called = lead.ends_with(&["calltool", "call_tool", "calltool name", "call_tool name"])
                || (lead.ends_with(&["tool"]) && !before.trim_end_matches(['"', '\'', ' ']).ends_with(','));
            // `tool("x", …)` defines one.
            let is_definition = lead.ends_with(&["tool"]) && before.contains("tool(");
            // A definition has `parameters` too, but they open with a schema.
            let has_arguments =
                next.starts_with(ARGUMENT_KEYS) && !next.skipping(ARGUMENT_KEYS).starts_with(&["type object"]);
            if !is_definition && (is_called || (lead.ends_with(NAME_KEYS) && has_arguments)) {
                mention.form = Form::Request;
                let opens = opening(after).find('{').filter(|&at| {
                    Words::new(&after[..at]).iter().all(|word| ARGUMENT_KEYS.contains(&word))
                        && !after[..at].contains([')', '}'])
                });
                mention.detail.arguments = opens.map(|at| Span::of(&after[at..], file.text));
            }
        }
        // `tool_name: {"a": 1}`, with the quotes of JSON inside.
        if let Some(object) = after.strip_prefix(": ").filter(|_| lead.is_empty() && mention.style() == Style::Snake)
            && object.strip_prefix('{').is_some_and(|inside| inside.trim_start().starts_with('"'))
        {
            mention.detail.arguments = Some(Span::of(object, file.text));
        }
        let is_defined = ["def ", "function ", "fn ", "func ", "new "].iter().any(|keyword| before.ends_with(keyword));
        let is_bare = is_quoted || (starts_line && mention.style() == Style::Snake);
        if mention.form == Form::Request
            || mention.detail.qualifier.is_some()
            || (mention.detail.arguments.is_some() && !is_defined)
            || (is_bare && mention.style() != Style::Word)
        {
            found.push(mention);
        }
    });
}
