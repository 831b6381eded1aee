//! Code that asks a server for its tools, or calls them.

use crate::syntax::source::recognise::{Reader, Site};

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &mut Site<'_, 'c>) {
    let Some(call) = &site.call else { return };
    match call.name {
        "callTool" | "call_tool" | "CallTool" | "CallToolAsync" => {
            reader.calls_server |= call.receiver.is_some() && !call.arguments.is_empty();
        }
        "listTools" | "list_tools" | "ListTools" | "ListToolsAsync" | "get_tools" | "getTools" | "tools" => {
            reader.scan.lists_tools = true;
        }
        "request" | "send" | "fetch" => {
            let written = site.span().slice(reader.text);
            reader.scan.lists_tools |= written[..written.floor_char_boundary(200)].contains("tools/list");
        }
        _ => {}
    }
}
