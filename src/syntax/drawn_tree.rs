//! Folder trees as docs draw them, with branches or by indenting alone.

const BRANCHES: [&str; 7] = ["├─", "└─", "┣", "┗", "|--", "`--", "+--"];
const DRAWING: &str = "│├└─┣┗┃━┬|`+\\-• \t\u{a0}📁📂📄";
/// A deeper drawing is no project's layout, and each entry's path is as long as its depth.
const MAX_DEPTH: usize = 16;

pub struct Entry<'a> {
    /// As drawn: it may have several segments, and a closing slash.
    pub name: &'a str,
    /// The index of the entry that it hangs from.
    pub parent: Option<usize>,
    pub has_children: bool,
}

pub fn has_branches(text: &str) -> bool {
    text.lines().any(|line| BRANCHES.iter().any(|branch| drawing_of(line).contains(branch)))
}

fn drawing_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(|c| DRAWING.contains(c)).len()]
}

/// Without branches, a tree shows itself by a folder with something indented below it.
fn is_indented_tree(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    lines().zip(lines().skip(1)).any(|(line, next)| {
        let is_folder = line.split_whitespace().next().is_some_and(|name| name.ends_with('/') && name.len() > 1);
        is_folder && drawing_of(next).len() > drawing_of(line).len()
    })
}

/// Whether what follows a name leaves it an entry: nothing, or a remark that is set off from it.
fn is_remark(rest: &str) -> bool {
    rest.trim().is_empty() || rest.starts_with("  ") || !rest.trim_start().starts_with(char::is_alphanumeric)
}

/// Nothing if the text is no tree.
pub fn entries(text: &str) -> Vec<Entry<'_>> {
    let mut entries: Vec<Entry> = Vec::new();
    if !has_branches(text) && !is_indented_tree(text) {
        return entries;
    }
    // The column and the index of each entry that later ones may hang from.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for line in text.lines() {
        let drawing = drawing_of(line);
        let content = &line[drawing.len()..];
        let (name, rest) = content.split_at(content.find(char::is_whitespace).unwrap_or(content.len()));
        let has_branch = BRANCHES.iter().any(|branch| drawing.contains(branch));
        if name.is_empty() || name.starts_with('#') || !(has_branch || is_remark(rest)) {
            continue;
        }
        let column = drawing.chars().count();
        open.retain(|(above, _)| *above < column);
        let parent = open.last().map(|(_, index)| *index);
        parent.into_iter().for_each(|parent| entries[parent].has_children = true);
        if open.len() < MAX_DEPTH {
            open.push((column, entries.len()));
        }
        let is_phrase = !is_remark(rest) && !name.contains(['.', '/']);
        entries.push(Entry { name: if is_phrase { content.trim_end() } else { name }, parent, has_children: false });
    }
    entries
}
