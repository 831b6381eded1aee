//! Paths relative to a project's root, with forward slashes. The root itself is the empty string.

use std::borrow::Cow;

/// What a skill writes for its own folder.
pub const SKILL_VARIABLES: [&str; 3] = ["${CLAUDE_SKILL_DIR}/", "$CLAUDE_SKILL_DIR/", "{baseDir}/"];

/// Forward slashes, and no leading `./`.
pub fn normalise(path: &str) -> Cow<'_, str> {
    if path.contains('\\') {
        Cow::Owned(path.replace('\\', "/").trim_start_matches("./").to_owned())
    } else {
        Cow::Borrowed(path.trim_start_matches("./"))
    }
}

/// On texts this short, a plain loop beats `rfind`.
fn last_slash(path: &str) -> Option<usize> {
    path.bytes().rposition(|byte| byte == b'/')
}

/// Of the file's name, unless it starts that.
fn last_dot(path: &str) -> Option<usize> {
    let bytes = path.as_bytes();
    let at = bytes.iter().rposition(|byte| matches!(byte, b'.' | b'/'))?;
    (bytes[at] == b'.' && at > 0 && bytes[at - 1] != b'/').then_some(at)
}

pub fn file_name(path: &str) -> &str {
    last_slash(path).map_or(path, |at| &path[at + 1..])
}

pub fn parent(path: &str) -> &str {
    last_slash(path).map_or("", |at| &path[..at])
}

/// Without its dot; empty for `.env` and `Makefile`.
pub fn extension(path: &str) -> &str {
    last_dot(path).map_or("", |at| &path[at + 1..])
}

/// Whether it ends as a file of a project does, and not as a host, a version or a member.
pub fn has_known_extension(path: &str) -> bool {
    const EXTENSIONS: &[&str] = &[
        "md", "mdx", "mdc", "txt", "rst", "json", "jsonc", "yaml", "yml", "toml", "ini", "cfg", "xml", "csv", "ts",
        "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs", "vue", "svelte", "astro", "css", "scss", "html", "py", "pyi",
        "ipynb", "rs", "go", "java", "kt", "kts", "swift", "c", "h", "cc", "cpp", "hpp", "cs", "rb", "php", "ex",
        "exs", "dart", "scala", "lua", "zig", "sh", "bash", "ps1", "sql", "proto", "graphql", "prisma", "tf", "nix",
        "gradle", "mk", "conf", "properties", "lock", "erl", "clj", "hs", "m", "mm", "cmake", "csproj", "sln", "plist",
        "bat", "svg", "png", "pdf",
    ];
    EXTENSIONS.contains(&extension(path))
}

pub fn stem(path: &str) -> &str {
    file_name(&path[..last_dot(path).unwrap_or(path.len())])
}

/// The path itself, then each folder above it, up to the root.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| parent(path)))
}

pub fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Whether the path's last segments are `tail`.
pub fn ends_with(path: &str, tail: &str) -> bool {
    path.strip_suffix(tail).is_some_and(|head| head.is_empty() || head.ends_with('/'))
}

/// `relative` seen from `folder`, or nothing if it leaves the root.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut joined = folder.to_owned();
    for segment in relative.split('/') {
        match segment {
            "" | "." => {}
            ".." if joined.is_empty() => return None,
            ".." => joined.truncate(parent(&joined).len()),
            _ => {
                if !joined.is_empty() {
                    joined.push('/');
                }
                joined.push_str(segment);
            }
        }
    }
    Some(joined)
}

/// The way from `folder` to `path`.
pub fn relative(folder: &str, path: &str) -> String {
    let (ups, shared) = ancestors(folder).enumerate().find(|(_, above)| is_within(path, above)).unwrap_or((0, ""));
    "../".repeat(ups) + path[shared.len()..].trim_start_matches('/')
}

/// How many leading segments two paths share.
pub fn shared_depth(first: &str, second: &str) -> usize {
    first.split('/').zip(second.split('/')).take_while(|(a, b)| a == b).count()
}

pub fn percent_decode(text: &str) -> Cow<'_, str> {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        let Some(byte) = piece.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()) else {
            return Cow::Borrowed(text);
        };
        bytes.push(byte);
        bytes.extend(&piece.as_bytes()[2..]);
    }
    String::from_utf8(bytes).map_or(Cow::Borrowed(text), Cow::Owned)
}

pub fn percent_encode(path: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte);
    path.bytes().map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") }).collect()
}
