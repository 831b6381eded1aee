//! The package script, make target or just recipe that a command runs.

const PNPM_BUILT_INS: &[&str] = &[
    "add", "approve-builds", "audit", "bin", "config", "create", "dedupe", "deploy", "dlx", "doctor", "env", "exec",
    "fetch", "help", "i", "import", "init", "install", "install-test", "licenses", "link", "list", "ls", "outdated",
    "pack", "patch", "patch-commit", "prune", "publish", "rebuild", "remove", "rm", "root", "self-update", "setup",
    "store", "uninstall", "unlink", "up", "update", "upgrade", "why", "version", "view", "info", "login", "whoami",
    "cache", "recursive", "clean", "ci", "docs",
];
const YARN_BUILT_INS: &[&str] = &[
    "add", "audit", "bin", "cache", "check", "config", "constraints", "create", "dedupe", "dlx", "exec", "explain",
    "global", "help", "info", "init", "install", "link", "list", "login", "node", "npm", "outdated", "pack", "patch",
    "plugin", "publish", "rebuild", "remove", "set", "unlink", "up", "upgrade", "upgrade-interactive", "version",
    "why", "workspaces",
];
const BUN_BUILT_INS: &[&str] = &[
    "add", "audit", "build", "create", "exec", "i", "info", "init", "install", "link", "outdated", "patch", "pm",
    "publish", "remove", "repl", "rm", "test", "unlink", "update", "upgrade", "why", "x",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Runner {
    /// Only a script will do.
    Script,
    /// A script, or else a program of a dependency.
    ScriptOrProgram,
    Make,
    Just,
}

pub struct ScriptCall<'a> {
    pub runner: Runner,
    pub name: &'a str,
    /// `--filter`, `--workspace`.
    pub filter: Option<&'a str>,
    /// `-C`, `--prefix`, `--cwd`.
    pub folder: Option<&'a str>,
}

pub fn read<'a>(words: &[&'a str]) -> Vec<ScriptCall<'a>> {
    let Some(&program) = words.first() else { return Vec::new() };
    if !matches!(program, "npm" | "pnpm" | "yarn" | "bun" | "make" | "just") {
        return Vec::new();
    }
    let (mut filter, mut folder, mut operands) = (None, None, Vec::new());
    let mut rest = words[1..].iter().copied().take_while(|word| *word != "--");
    while let Some(word) = rest.next() {
        let (flag, inline) =
            word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value.trim_matches(['"', '\'']))));
        // But for npm and make, what follows the script's name is the script's own.
        let is_done = !matches!(program, "npm" | "make")
            && operands.last().is_some_and(|last| !matches!(*last, "run" | "workspace"));
        match (program, flag) {
            (_, "--if-present") => return Vec::new(),
            _ if is_done => {}
            ("make" | "just", "-f" | "--file" | "--justfile" | "-g" | "--list" | "-l" | "--show" | "-s" | "--set") => {
                return Vec::new();
            }
            ("npm", "-w" | "--workspace") | ("pnpm" | "bun", "--filter" | "-F") => {
                filter = inline.or_else(|| rest.next())
            }
            (_, "-C" | "--prefix" | "--dir" | "--cwd" | "--directory") => folder = inline.or_else(|| rest.next()),
            ("yarn", "workspace") => filter = rest.next(),
            _ if word.starts_with('-') || inline.is_some() || word.bytes().all(|byte| byte.is_ascii_digit()) => {}
            _ => operands.push(word),
        }
    }
    let call = |runner, name| ScriptCall { runner, name, filter, folder };
    let built_ins = match program {
        "pnpm" => PNPM_BUILT_INS,
        "yarn" => YARN_BUILT_INS,
        _ => BUN_BUILT_INS,
    };
    match (program, &operands[..]) {
        ("make", targets) if targets.len() <= 3 => targets.iter().map(|target| call(Runner::Make, target)).collect(),
        ("just", [recipe, ..]) => vec![call(Runner::Just, recipe.split("::").next().unwrap_or(recipe))],
        ("npm" | "pnpm", ["run" | "run-script", name, ..] | [name @ "test", ..]) => vec![call(Runner::Script, name)],
        ("npm", [name @ "start", ..]) | ("yarn" | "bun", ["run", name, ..]) => {
            vec![call(Runner::ScriptOrProgram, name)]
        }
        ("pnpm" | "yarn" | "bun", [name, ..]) if !built_ins.contains(name) && *name != "run" => {
            vec![call(Runner::ScriptOrProgram, name)]
        }
        _ => Vec::new(),
    }
}
