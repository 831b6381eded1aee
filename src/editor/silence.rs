//! Where to insert a comment that silences a finding and changes nothing else. Each gives a byte and a text.

use crate::surface::SurfaceFile;
use crate::surface::kind::FileKind;
use crate::syntax::markdown::BlockKind;
use crate::text::Span;
use crate::text::paths::extension;
use crate::text::prose::line_around;

fn line_end(file: &SurfaceFile) -> &'static str {
    if file.text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// What starts a comment outside Markdown. MDX takes no HTML comment, and JSON none at all.
fn line_comment(file: &SurfaceFile) -> Option<&'static str> {
    match extension(file.path) {
        "py" | "rb" | "toml" => Some("#"),
        "csproj" => None,
        _ => (file.kind == FileKind::Source).then_some("//"),
    }
}

fn takes_html_comments(file: &SurfaceFile) -> bool {
    file.kind.is_markdown() && extension(file.path) != "mdx"
}

/// A line of its own above the line that holds `byte`, as far indented or quoted.
fn above(file: &SurfaceFile, byte: usize, comment: &str) -> (usize, String) {
    let line = line_around(file.text, Span::new(byte, byte)).slice(file.text).trim_start_matches('\u{feff}');
    let margin = &line[..line.len() - line.trim_start_matches([' ', '\t', '>']).len()];
    (Span::of(line, file.text).start(), format!("{margin}{comment}{}", line_end(file)))
}

pub fn here(file: &SurfaceFile, byte: usize, rule: &str) -> Option<(usize, String)> {
    let directive = format!("ax-check-ignore {rule}");
    let line = line_around(file.text, Span::new(byte, byte));
    if let Some(frontmatter) = file.frontmatter().filter(|frontmatter| byte < frontmatter.body_start) {
        // Above any other line, the comment could become a part of a value.
        let starts_field = frontmatter.fields.members().iter().any(|member| member.key_span.start() == line.start());
        return starts_field.then(|| above(file, byte, &format!("# {directive}")));
    }
    if takes_html_comments(file) {
        return in_markdown(file, byte, &format!("<!-- {directive} -->"));
    }
    let mark = line_comment(file)?;
    (!is_inside_string(file, line.start())).then(|| above(file, byte, &format!("{mark} {directive}")))
}

fn in_markdown(file: &SurfaceFile, byte: usize, comment: &str) -> Option<(usize, String)> {
    let block = file.document().blocks.iter().rfind(|block| (block.span.start()..=block.span.end()).contains(&byte))?;
    let first_line = line_around(file.text, Span::new(block.span.start(), block.span.start()));
    match block.kind {
        BlockKind::Fence { .. } => {
            let opening = file.text[..first_line.start()].lines().next_back()?;
            let is_fenced = opening.trim_start_matches([' ', '\t', '>']).starts_with(['`', '~']);
            is_fenced.then(|| above(file, Span::of(opening, file.text).start(), comment))
        }
        BlockKind::Paragraph | BlockKind::Heading(_) if block.parent.is_none() => {
            Some(above(file, block.span.start(), comment))
        }
        // A line of its own would split the list or the table.
        _ => Some((block.span.start() + block.span.slice(file.text).trim_end().len(), format!(" {comment}"))),
    }
}

/// Whether a line starts inside a text of several lines, such as a description.
fn is_inside_string(file: &SurfaceFile, line_start: usize) -> bool {
    let definitions = file.scan().into_iter().flat_map(|scan| &scan.definitions).map(|definition| &definition.tool);
    let mut is_inside = false;
    for root in definitions.chain(file.root()) {
        root.walk(&mut |value| {
            is_inside |= value.as_str().is_some() && value.span.start() <= line_start && line_start <= value.span.end();
        });
    }
    // Strings that define no tool are not in the scan.
    let head = &file.text[..line_start];
    is_inside || ["`", "\"\"\"", "\'\'\'"].iter().any(|quotes| head.matches(quotes).count() % 2 == 1)
}

pub fn in_file(file: &SurfaceFile, rule: &str) -> Option<(usize, String)> {
    let (directive, end) = (format!("ax-check-ignore-file {rule}"), line_end(file));
    let text_start = file.text.len() - file.text.trim_start_matches('\u{feff}').len();
    let (start, comment) = if takes_html_comments(file) {
        (file.frontmatter().map_or(text_start, |frontmatter| frontmatter.body_start), format!("<!-- {directive} -->"))
    } else {
        // These count only on the first lines.
        let is_pinned = |line: &&str| {
            line.starts_with("#!") || line.starts_with("<?php") || (line.starts_with('#') && line.contains("coding"))
        };
        let pinned: usize = file.text[text_start..].split_inclusive('\n').take_while(is_pinned).map(str::len).sum();
        (text_start + pinned, format!("{} {directive}", line_comment(file)?))
    };
    let lead = if start == text_start || file.text[..start].ends_with('\n') { "" } else { end };
    Some((start, format!("{lead}{comment}{end}")))
}
