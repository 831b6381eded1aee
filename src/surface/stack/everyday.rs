//! What people call a runtime or a package: "Next.js" for `next`, and "Laravel" for `laravel/framework`.

use crate::text::names::{self, fold};
use crate::text::order::distinct;

pub const EDITION: &str = "rust edition";

/// Each with its other names, folded.
const RUNTIMES: &[(&str, &[&str])] = &[
    ("node", &["nodejs"]),
    ("python", &["cpython"]),
    ("go", &["golang"]),
    ("rust", &["rustc", "msrv"]),
    (EDITION, &["rustedition"]),
    ("ruby", &[]),
    ("php", &[]),
    ("java", &["jdk", "openjdk", "javajdk"]),
    ("dotnet", &["dotnetsdk", "netsdk"]),
    ("swift", &[]),
    ("compilesdk", &["androidsdk"]),
    ("minsdk", &["minimumsdk"]),
    ("targetsdk", &[]),
    ("npm", &[]),
    ("pnpm", &[]),
    ("yarn", &[]),
    ("bun", &[]),
];

/// A package of this name stands for its whole scope or group.
const MAIN_PARTS: &[&str] =
    &["core", "framework", "cli", "client", "test", "material", "bom", "starter-parent", "dependencies"];

/// A package that has the name of a service is a client, with versions of its own.
const SERVICES: &[&str] = &[
    "redis", "valkey", "postgres", "postgresql", "mysql", "mariadb", "mongo", "mongodb", "sqlite", "elasticsearch",
    "opensearch", "neo4j", "cassandra", "clickhouse", "kafka", "nats", "memcached", "minio", "meilisearch", "docker",
    "kubernetes", "helm", "git", "mcp", "graphql", "openai", "anthropic", "ollama", "http", "oauth", "openapi", "yaml",
    "toml", "chrome", "vscode", "ffmpeg", "openssl", "protobuf", "grafana", "prometheus", "terraform", "windows",
];

pub fn runtime(written: &str) -> Option<&'static str> {
    let folded = if written.eq_ignore_ascii_case(".net") { "dotnet".to_owned() } else { fold(written) };
    RUNTIMES.iter().find(|(name, others)| *name == folded || others.contains(&&*folded)).map(|(name, _)| *name)
}

pub fn is_a_service(written: &str) -> bool {
    SERVICES.contains(&&*fold(written))
}

/// The form in which a written name and a package's are compared. "Vue.js" is `vue`, and "Tailwind" `tailwindcss`.
pub fn key(name: &str) -> String {
    let folded = fold(name);
    let stem = ["js", "css"].iter().find_map(|ending| folded.strip_suffix(ending)).filter(|stem| stem.len() > 2);
    stem.map_or_else(|| folded.clone(), str::to_owned)
}

/// The keys of all that a package may be called.
pub fn keys_of(package: &str) -> Vec<String> {
    let parts: Vec<&str> = package.split(['/', ':']).filter(|part| !names::is_version(part)).collect();
    let (own, owner) = (parts.last().copied().unwrap_or_default(), parts.iter().rev().nth(1).copied());
    let mut all = vec![package.to_owned(), parts.join("/")];
    match owner {
        Some("@types") => {}
        // `@sentry/react` is not React, but `@tanstack/react-query` is React Query.
        Some(scope) if scope.starts_with('@') || (parts.len() == 2 && !package.contains(['.', ':'])) => {
            let is_own_name = own.contains('-') || fold(scope).starts_with(&fold(own));
            all.extend(is_own_name.then(|| own.to_owned()));
            all.extend(MAIN_PARTS.contains(&own).then(|| scope.to_owned()));
            all.push(key(scope) + own.rsplit('-').next().unwrap_or(own));
        }
        Some(_) => {
            all.push(own.to_owned());
            all.extend(MAIN_PARTS.iter().find_map(|part| own.strip_suffix(part)?.strip_suffix('-')).map(str::to_owned));
        }
        // A plugin of Gradle: `org.springframework.boot`.
        None if let Some(id) = own.strip_prefix("org.") => all.push(id.replace("framework", "")),
        None => {}
    }
    distinct(all.iter().map(|name| key(name)).filter(|key| key.len() > 1))
}
