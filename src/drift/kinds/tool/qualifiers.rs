//! Which server a qualified name belongs to.

use rustc_hash::{FxHashMap, FxHashSet};

use super::naming::{Qualifier, ToolMention};
use crate::surface::Surface;
use crate::surface::manifests::configured_servers;
use crate::surface::served::same_server;
use crate::text::Span;
use crate::text::names::Style;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Unqualified,
    /// The qualifier is the name of this catalogue.
    Named(usize),
    /// This catalogue serves most of the names that are so qualified.
    Inferred(usize),
    Other,
}

/// The served catalogue that a client's spelling of a server's name stands for.
fn named(surface: &Surface, server: &str) -> Option<usize> {
    let server = server.strip_prefix("claude_ai_").unwrap_or(server);
    let server =
        server.strip_prefix("plugin_").and_then(|rest| rest.split_once('_')).map_or(server, |(_, server)| server);
    let served = || surface.catalogues.iter().enumerate().filter(|(_, catalogue)| catalogue.is_served);
    let exact = served().find(|(_, catalogue)| catalogue.name == server);
    exact.or_else(|| served().find(|(_, catalogue)| same_server(catalogue.name, server))).map(|(index, _)| index)
}

/// Reads `post_track`, `post.track` and `mcp_post_track` as a server and a tool, and a served `a.b` as one name.
fn split_joined<'a>(surface: &Surface<'a>, mention: &mut ToolMention) {
    let served = &surface.served_for(mention.file).vocabulary;
    let text = surface.files[mention.file].text;
    let joined_span = match (mention.detail.qualifier, mention.detail.member) {
        (Some(qualifier), _) if !qualifier.is_explicit => Span::new(qualifier.span.start(), mention.span.end()),
        (_, Some(member)) => Span::new(mention.span.start(), member.end()),
        _ => mention.span,
    };
    let joined = joined_span.slice(text);
    let is_dotted_tool = mention.detail.member.is_some()
        && served.uses_style(Style::Mixed)
        && served.near().nearest(joined).is_some()
        && !served.has_tool(&mention.name);
    if joined_span != mention.span && (served.has_tool(joined) || is_dotted_tool) {
        (mention.name, mention.span) = (joined.to_owned(), joined_span);
        (mention.detail.qualifier, mention.detail.member) = (None, None);
    }
    if mention.detail.qualifier.is_some()
        || (served.has_tool(&mention.name)
            && mention.detail.member.is_none_or(|member| !served.has_tool(member.slice(text))))
    {
        return;
    }
    let bare = joined.strip_prefix("mcp_").unwrap_or(joined);
    let has_mcp = bare.len() < joined.len();
    let splits = || {
        bare.match_indices(['_', '-', '.'])
            .map(|(at, _)| (&bare[..at], bare[at + 1..].trim_start_matches('_')))
            .filter(|(_, name)| !name.is_empty())
    };
    let of_served =
        splits().find(|(server, name)| served.has_tool(name) && (has_mcp || named(surface, server).is_some()));
    let of_unserved =
        || splits().rfind(|(server, name)| has_mcp && name.contains(['_', '-']) && named(surface, server).is_some());
    if let Some((server, name)) = of_served.or_else(of_unserved) {
        mention.detail.qualifier = Some(Qualifier { span: Span::of(server, text), is_explicit: false });
        (mention.name, mention.span, mention.detail.member) = (name.to_owned(), Span::of(name, text), None);
    }
}

/// The catalogue that serves at least half of some names. One-word names, such as `search`, are everyone's.
fn inferred(surface: &Surface, server: &str, names: &FxHashSet<&str>) -> Option<usize> {
    let mut counts = vec![0; surface.catalogues.len()];
    for name in names.iter().filter(|name| Style::of(name) != Style::Word) {
        surface.served().holders(name).iter().for_each(|(holder, _)| counts[*holder] += 1);
    }
    let (best, &count) = counts.iter().enumerate().rev().max_by_key(|(_, count)| **count)?;
    // Where the config lists both, they are two servers that happen to share a tool's name.
    let is_configured =
        |test: &dyn Fn(&str) -> bool| configured_servers(surface).any(|configured| test(configured.name()));
    let is_another = || {
        is_configured(&|name| name == server) && is_configured(&|name| same_server(name, surface.catalogues[best].name))
    };
    (count > 0 && count * 2 >= names.len() && !is_another()).then_some(best)
}

pub fn resolve<'a>(surface: &Surface<'a>, mentions: &mut [ToolMention]) -> Vec<Owner> {
    mentions.iter_mut().for_each(|mention| split_joined(surface, mention));
    let server_of =
        |mention: &ToolMention, qualifier: Qualifier| qualifier.span.slice(surface.files[mention.file].text);
    let mut qualified: FxHashMap<&str, FxHashSet<&str>> = FxHashMap::default();
    for mention in mentions.iter() {
        if let Some(qualifier) = mention.detail.qualifier {
            qualified.entry(server_of(mention, qualifier)).or_default().insert(&mention.name);
        }
    }
    let has_server = surface.has_served();
    let owner = |server, names| {
        named(surface, server).map(Owner::Named).or_else(|| inferred(surface, server, names).map(Owner::Inferred))
    };
    let owners: FxHashMap<&str, Owner> =
        qualified.iter().map(|(&server, names)| (server, owner(server, names).unwrap_or(Owner::Other))).collect();
    let reaches = |index: usize, file| {
        surface
            .served_for(file)
            .members
            .iter()
            .any(|&member| surface.catalogues[member].name == surface.catalogues[index].name)
    };
    let owner_of = |mention: &ToolMention| match mention.detail.qualifier {
        // With no catalogue yet, as in a dry run, any server may turn out to be the one.
        _ if has_server && surface.served_for(mention.file).is_empty() => Owner::Other,
        Some(qualifier) if has_server || !qualifier.is_explicit => match owners[server_of(mention, qualifier)] {
            Owner::Named(index) | Owner::Inferred(index) if !reaches(index, mention.file) => Owner::Other,
            owner => owner,
        },
        _ => Owner::Unqualified,
    };
    mentions.iter().map(owner_of).collect()
}
