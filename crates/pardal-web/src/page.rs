//! The page's files, which are part of the program.

use pardal_draw::Outline;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &files![
    "analysis.js",
    "dom.js",
    "earlier.js",
    "index.html",
    "keyboard.js",
    "main.js",
    "moves.js",
    "moving.js",
    "overlay.js",
    "page.css",
    "placing.js",
    "play.js",
    "pointer.js",
    "puzzle.js",
    "review.js",
    "server.js",
    "setup.js",
    "shapes.js",
    "state.js",
    "table.js",
    "tasks.js",
    "tray.js"
];

/// The media type and the content of the file with this name.
pub(crate) fn file(name: &str) -> Option<(&'static str, &'static str)> {
    let name = if name.is_empty() { "index.html" } else { name };
    let mut files = FILES.iter().chain(&[("outline.js", Outline::SCRIPT)]);
    let (_, content) = files.find(|&&(known, _)| known == name)?;
    let kind = match name.rsplit_once('.')? {
        (_, "html") => "text/html; charset=utf-8",
        (_, "css") => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, content))
}
