//! The names that a Makefile or a justfile defines.

#[derive(Debug, Default)]
pub struct Recipes<'a> {
    pub names: Vec<&'a str>,
    /// Names with a `%` or a variable in them, as what comes before and after it.
    pub patterns: Vec<(&'a str, &'a str)>,
    /// The files that it includes, as written.
    pub includes: Vec<&'a str>,
    /// It may define any name.
    pub is_open: bool,
}

impl Recipes<'_> {
    pub fn defines(&self, name: &str) -> bool {
        self.names.contains(&name)
            || self.patterns.iter().any(|(head, tail)| name.starts_with(head) && name.ends_with(tail))
    }
}

fn unindented(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().filter(|line| !line.starts_with(['\t', '#']))
}

pub fn makefile(text: &str) -> Recipes<'_> {
    let mut recipes = Recipes::default();
    for line in unindented(text).map(str::trim) {
        if let Some(files) = ["include ", "-include ", "sinclude "].iter().find_map(|word| line.strip_prefix(word)) {
            recipes.includes.extend(files.split_whitespace());
            continue;
        }
        recipes.is_open |= line.starts_with(".DEFAULT:") || (line.starts_with("$(") && line.contains("$(eval"));
        let Some((targets, rest)) = line.split_once(':') else { continue };
        if targets.contains('=') || rest.trim_start_matches(':').starts_with('=') {
            continue;
        }
        for target in targets.split_whitespace() {
            match (target.find(['%', '$']), target.rfind(['%', ')', '}'])) {
                // `$(BINARY):` builds a file; it is no reason to think that every name is a target.
                (Some(0), Some(last)) if last + 1 == target.len() && target != "%" => {
                    recipes.names.extend(variable(text, target))
                }
                (Some(first), Some(last)) => recipes.patterns.push((&target[..first], &target[last + 1..])),
                _ => recipes.names.push(target),
            }
        }
    }
    recipes
}

/// The words that `$(NAME)` is set to.
fn variable<'a>(text: &'a str, reference: &str) -> Vec<&'a str> {
    /// Definitions come first, and the search is repeated for each reference.
    const SEARCHED_LINES: usize = 400;
    let name = reference.trim_matches(['$', '(', ')', '{', '}']);
    let value =
        |line: &'a str| line.strip_prefix(name)?.trim_start_matches([' ', '\t', ':', '?', '+']).strip_prefix('=');
    text.lines().take(SEARCHED_LINES).filter_map(value).flat_map(str::split_whitespace).collect()
}

pub fn justfile(text: &str) -> Recipes<'_> {
    let mut recipes = Recipes::default();
    for line in unindented(text).filter(|line| !line.starts_with([' ', '['])) {
        let mut words = line.trim_start_matches('@').split([' ', '\t', ':']).filter(|word| !word.is_empty());
        match (words.next(), words.next()) {
            (Some("import" | "import?"), Some(file)) => recipes.includes.push(file.trim_matches(['\'', '"'])),
            (Some("alias" | "mod" | "mod?"), Some(name)) => recipes.names.push(name),
            (Some("set"), Some("fallback")) => recipes.is_open = true,
            (Some(name), _) if line.contains(':') && !line.contains(":=") => recipes.names.push(name),
            _ => {}
        }
    }
    recipes
}
