//! Comments that silence rules.

use super::SurfaceFile;
use crate::api::HouseRule;
use crate::text::Span;
use crate::text::prose::line_around;

pub struct Suppression<'a> {
    /// The directive, from its first word to the end of its reason.
    pub span: Span,
    /// Ids, names or families; none means every rule.
    pub rules: Vec<&'a str>,
    pub has_reason: bool,
    /// Nothing for the whole file.
    pub covers: Option<Span>,
}

fn is_rule_name(word: &str) -> bool {
    (word.starts_with("AXC") || (word.contains('-') && !word.starts_with('-')))
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// Splits `A, B: reason` or `A, reason` into the rules and the reason.
fn rules_and_reason<'t>(mut rest: &'t str, house: &[HouseRule]) -> (Vec<&'t str>, &'t str) {
    let mut rules = Vec::new();
    loop {
        let word = rest.split([' ', ',', ':']).next().unwrap_or_default();
        if !is_rule_name(word) && !house.iter().any(|own| own.id.eq_ignore_ascii_case(word)) {
            return (rules, rest.trim_start_matches([':', '-', ' ']));
        }
        rules.push(word);
        let after = &rest[word.len()..];
        rest = after.trim_start_matches([' ', ',']);
        if !after.trim_start().starts_with(',') && !rest.starts_with("AXC") {
            return (rules, rest.trim_start_matches([':', '-', ' ']));
        }
    }
}

/// What a directive at `at` would cover, if it stands in a comment, and where that comment ends.
fn comment_at(file: &SurfaceFile, at: Span) -> Option<(Span, usize)> {
    let line = line_around(file.text, at);
    let lead = file.text[line.start()..at.start()].trim_end();
    if file.kind.is_markdown() && file.frontmatter().is_none_or(|frontmatter| at.start() >= frontmatter.body_start) {
        let document = file.document();
        if lead.ends_with("{/*") && !document.is_inert(at) {
            let next = document.blocks.iter().find(|block| block.span.start() > line.end()).map(|block| block.span);
            let end = at.start() + file.text[at.start()..line.end()].find("*/}")?;
            // MDX reads a comment and the line below it as one paragraph.
            let own = document
                .block_before(at)
                .map(|id| document.blocks[id].span)
                .filter(|own| lead.trim() != "{/*" || own.end() > line.end());
            return Some((own.or(next).unwrap_or(line), end));
        }
        let comment =
            document.comments.get(document.comments.partition_point(|comment| comment.span.end() <= at.start()))?;
        let opens_comment = Span::new(comment.span.start(), at.start()).slice(file.text).trim_end() == "<!--";
        let block = document
            .blocks
            .partition_point(|block| block.span.start() <= at.start())
            .checked_sub(1)
            .map(|id| document.blocks[id].span);
        let covers = if comment.covers == comment.span { block.unwrap_or(line) } else { comment.covers };
        return opens_comment.then_some((covers, comment.span.end()));
    }
    let code = ["//", "#", "/*", "/**", "*"].iter().find_map(|mark| lead.strip_suffix(mark))?;
    let next_line = file.text[line.end()..].lines().nth(1).map_or(line, |next| Span::of(next, file.text));
    (!code.ends_with(['"', '\'', '`'])).then_some((if code.trim().is_empty() { next_line } else { line }, line.end()))
}

pub fn read<'a>(file: &SurfaceFile<'a>, house: &[HouseRule]) -> Vec<Suppression<'a>> {
    let text = file.text;
    let directive = |at: usize| {
        let (word, is_file_wide) =
            [("ax-check-ignore-file", true), ("ax-check-ignore", false), ("ax-audit-ignore", true)]
                .into_iter()
                .find(|(word, _)| text[at..].starts_with(word))?;
        let (covers, end) = comment_at(file, Span::new(at, at + word.len()))?;
        let rest = text.get(at + word.len()..end)?.trim_end_matches("-->").trim_end_matches("*/").trim_end();
        let (rules, reason) = rules_and_reason(rest.trim_start_matches([' ', ':']), house);
        let span = Span::new(at, Span::of(rest, text).end());
        Some(Suppression { span, rules, has_reason: !reason.is_empty(), covers: (!is_file_wide).then_some(covers) })
    };
    let starts =
        memchr::memmem::find_iter(text.as_bytes(), "-ignore").filter_map(|at| at.checked_sub("ax-check".len()));
    starts.filter(|&at| text.is_char_boundary(at)).filter_map(directive).collect()
}
