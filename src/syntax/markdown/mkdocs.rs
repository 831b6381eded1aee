//! MkDocs's tabs and admonitions, whose indented content CommonMark would take for code.

use std::borrow::Cow;

use crate::text::long_contains;

const MARKS: [&str; 5] = ["=== \"", "===+ \"", "!!! ", "??? ", "???+ "];
/// A list item whose content is indented by four, as theirs is. Few lists use this bullet, so it joins none.
const ITEM: &str = "+   ";

pub fn opens_container(line: &str) -> bool {
    MARKS.iter().any(|mark| line.trim_start().starts_with(mark))
}

/// The text with each container's mark turned into a list item's, byte for byte as long.
pub fn as_lists(text: &str) -> Cow<'_, str> {
    let has = |mark: &&str| long_contains(text, mark);
    if !MARKS.iter().any(has) {
        return Cow::Borrowed(text);
    }
    let rewritten = text.split_inclusive('\n').flat_map(|line| {
        let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
        match rest.split_at_checked(ITEM.len()).filter(|_| opens_container(rest)) {
            Some((_, title)) if title.starts_with(' ') => [indent, ITEM, "+", &title[1..]],
            Some((_, title)) => [indent, ITEM, "", title],
            None => [line, "", "", ""],
        }
    });
    Cow::Owned(rewritten.collect())
}
