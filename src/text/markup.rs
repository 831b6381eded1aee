//! Writes Markdown in which users' text stays text, in the form that Prettier would give it.

use unicode_width::UnicodeWidthStr;

use super::prose::squeezed;
use super::sanitize::escape;
use super::secrets;

/// A code span, in which nothing is markup.
pub fn code(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let (fence, space) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{space}{}{space}{fence}", escape(text))
}

/// On one line, and without secrets.
pub fn flat(text: &str) -> String {
    squeezed(&secrets::mask(text))
}

fn word(word: &str) -> String {
    let core = word.trim_start_matches(['(', '"']).trim_end_matches(['.', ',', ';', ':', '?', ')', '"']);
    // GitHub makes links of these even where they are escaped.
    let is_number = core.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_numeric));
    if core.contains("://") || core.contains("www.") || core.contains('@') || is_number {
        let (before, after) = word.split_once(core).unwrap_or_default();
        return format!("{before}{}{after}", code(core));
    }
    let chars: Vec<char> = escape(word).chars().collect();
    let is_letter = |at: Option<usize>| at.and_then(|at| chars.get(at)).is_some_and(|c| c.is_alphanumeric());
    let mut written = String::new();
    for (at, &c) in chars.iter().enumerate() {
        let is_inside = is_letter(at.checked_sub(1)) && is_letter(Some(at + 1));
        let is_mark = match c {
            '_' => !is_inside,
            '&' => word.contains(';'),
            _ => "\\`*[]<{}~$".contains(c),
        };
        written.extend(is_mark.then_some('\\').into_iter().chain([c]));
    }
    written
}

/// One line of prose. Its code spans stay, and nothing else in it is markup, in Markdown or MDX.
pub fn text(text: &str) -> String {
    let line = flat(text);
    let words = |part: &str| part.split(' ').map(word).collect::<Vec<_>>().join(" ");
    let parts: Vec<&str> = line.split('`').collect();
    let is_paired = parts.len() % 2 == 1 && !line.contains("``");
    let mut written = String::new();
    for (index, part) in if is_paired { parts } else { vec![&*line] }.into_iter().enumerate() {
        let part = if index % 2 == 1 { code(part.trim()).replace("``", "") } else { words(part) };
        // Two spans that touch would be read as one with a longer fence.
        written.extend((written.ends_with('`') && part.starts_with('`')).then_some(' '));
        written += &part;
    }
    written
}

/// The same, where it starts a line and so could start a block.
pub fn paragraph(prose: &str) -> String {
    let mut line = text(prose);
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let starts_block = match digits {
        0 => line.starts_with(['#', '>', '-', '+', '=', '|', ':', '!']),
        _ => line[digits..].starts_with(['.', ')']),
    };
    if starts_block {
        line.insert(digits, '\\');
    } else if line.starts_with("import ") || line.starts_with("export ") {
        // MDX would run it.
        line = format!("&#{};{}", line.as_bytes()[0], &line[1..]);
    }
    line
}

/// The first row is the header.
pub fn table(rows: &[Vec<String>]) -> String {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| cell.replace('|', "\\|")).collect()).collect();
    let columns = 0..rows.first().map_or(0, Vec::len);
    let widest =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.width()).fold(3, usize::max);
    let widths: Vec<usize> = columns.map(widest).collect();
    let line = |row: &Vec<String>| {
        let padded = |(column, width): (usize, &usize)| {
            let cell = row.get(column).map_or("", String::as_str);
            format!("{cell}{}", " ".repeat(width - cell.width()))
        };
        format!("| {} |", widths.iter().enumerate().map(padded).collect::<Vec<_>>().join(" | "))
    };
    let rule = widths.iter().map(|width| "-".repeat(*width)).collect();
    rows.iter().take(1).chain([&rule]).chain(rows.iter().skip(1)).map(line).collect::<Vec<_>>().join("\n")
}

/// The cells of a table's row, as `table` takes them.
pub fn cells(row: &str) -> Vec<String> {
    let row = row.trim().replace("\\|", "\0");
    let inner = row.strip_prefix('|').unwrap_or(&row);
    inner.strip_suffix('|').unwrap_or(inner).split('|').map(|cell| cell.trim().replace('\0', "|")).collect()
}

pub fn line_break(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" }
}

/// Text for an element or a quoted attribute, in HTML or XML.
pub fn html(text: &str) -> String {
    let mut escaped = String::new();
    // XML has no way to write these two.
    let plain = escape(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    let _ = pulldown_cmark_escape::escape_html(pulldown_cmark_escape::FmtWriter(&mut escaped), &plain);
    escaped
}
