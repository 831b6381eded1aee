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

/// The lines outside recipes, each with those that a backslash joins to it.
fn statements(text: &str) -> impl Iterator<Item = &str> {
    let mut previous = ' ';
    let ends_line = move |c: char| {
        let is_end = c == '\n' && previous != '\\';
        previous = if c == '\r' { previous } else { c };
        is_end
    };
    text.trim_start_matches('\u{feff}').split(ends_line).filter(|line| !line.starts_with(['\t', '#']))
}

/// Splits at the marks that stand outside `$(…)`.
fn split_outside(text: &str, is_mark: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut depth = 0usize;
    text.split(move |c: char| {
        depth = if "({".contains(c) { depth + 1 } else { depth.saturating_sub(usize::from(")}".contains(c))) };
        depth == 0 && is_mark(c)
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    split_outside(text, |c| c.is_whitespace() || c == '\\').filter(|word| !word.is_empty())
}

pub fn makefile(text: &str) -> Recipes<'_> {
    let mut recipes = Recipes::default();
    for line in statements(text).map(str::trim) {
        if let Some(files) = ["include ", "-include ", "sinclude "].iter().find_map(|word| line.strip_prefix(word)) {
            recipes.includes.extend(words(files));
            continue;
        }
        recipes.is_open |= line.starts_with(".DEFAULT:") || (line.starts_with("$(") && line.contains("$(eval"));
        let targets = split_outside(line, |c| c == ':').next().unwrap_or_default();
        let rest = &line[targets.len()..];
        let is_assignment =
            split_outside(targets, |c| c == '=').count() > 1 || rest.trim_start_matches(':').starts_with('=');
        if !rest.is_empty() && !is_assignment {
            words(targets).for_each(|target| add_target(&mut recipes, text, target, true));
        }
    }
    recipes
}

fn add_target<'a>(recipes: &mut Recipes<'a>, text: &'a str, target: &'a str, may_expand: bool) {
    let (Some(first), Some(last)) = (target.find(['%', '$']), target.rfind(['%', ')', '}'])) else {
        return recipes.names.push(target);
    };
    let values = if may_expand && first == 0 && last + 1 == target.len() { variable(text, target) } else { Vec::new() };
    if values.is_empty() {
        // What only make can work out may be anything that fits around it.
        recipes.patterns.push((&target[..first], &target[last + 1..]));
    }
    values.into_iter().for_each(|value| add_target(recipes, text, value, false));
}

/// The words that `$(NAME)` is set to.
fn variable<'a>(text: &'a str, reference: &str) -> Vec<&'a str> {
    /// Definitions come first, and the search is repeated for each reference.
    const SEARCHED_LINES: usize = 400;
    let name = reference.trim_matches(['$', '(', ')', '{', '}']);
    let value =
        |line: &'a str| line.strip_prefix(name)?.trim_start_matches([' ', '\t', ':', '?', '+']).strip_prefix('=');
    statements(text).take(SEARCHED_LINES).filter_map(value).flat_map(words).collect()
}

pub fn justfile(text: &str) -> Recipes<'_> {
    let mut recipes = Recipes::default();
    for line in statements(text).map(str::trim_end).filter(|line| !line.starts_with([' ', '['])) {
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
