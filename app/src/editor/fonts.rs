//! System fonts for the letters that the built-in font lacks, such as those of Japanese bone names.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use eframe::egui::epaint::text::{FallbackRequest, FontInsert};
use eframe::egui::{self, FontData};

/// Parts of the file names of fonts that cover a script widely, best first: Japanese, then Chinese and Korean, then
/// the rest. Reading every font to ask would take seconds.
const WANTED: [&[&str]; 4] = [
    &[
        "notosanscjk-reg",
        "notosanscjkjp-reg",
        "notosansjp",
        "sourcehansans-reg",
        "sourcehansansjp-reg",
        "yugothm",
        "meiryo.",
        "msgothic",
        "角ゴシック w3",
        "角コ\u{3099}シック w3",
        "ipaexg",
        "ipagp",
        "ipag.",
        "takaopgothic",
        "vl-pgothic",
        "vl-gothic",
        "fonts-japanese",
        "notosanscjk",
        "sourcehansans",
        "mplus",
        "notoserifcjk",
        "ipaexm",
    ],
    &["msyh.", "hiragino sans gb", "pingfang", "notosanssc", "droidsansfallback", "wqy-", "simsun."],
    &["malgun.", "applesdgothicneo", "notosanskr", "nanumgothic.", "undotum."],
    &["dejavusans.", "arial unicode", "segoeui.", "notosans-regular", "freesans.", "unifont."],
];
/// Font folders are searched this deep.
const MAX_DEPTH: usize = 4;

/// Each font file, with its name in lower case.
static FILES: LazyLock<Vec<(String, PathBuf)>> = LazyLock::new(|| {
    let under = |top: Option<PathBuf>, folders: &[&str]| {
        top.iter().flat_map(|top| folders.iter().map(|folder| top.join(folder))).collect::<Vec<_>>()
    };
    let named = |name: &str| std::env::var_os(name).map(PathBuf::from);
    let folders = [
        under(std::env::home_dir(), &[".fonts", ".local/share/fonts", "Library/Fonts"]),
        under(Some("/".into()), &["usr/share/fonts", "usr/local/share/fonts", "System/Library/Fonts", "Library/Fonts"]),
        under(named("WINDIR"), &["Fonts"]),
        under(named("LOCALAPPDATA"), &["Microsoft/Windows/Fonts"]),
    ];
    let mut files = Vec::new();
    folders.iter().flatten().for_each(|folder| gather(folder, MAX_DEPTH, &mut files));
    files.sort();
    files
});

fn gather(folder: &Path, depth: usize, files: &mut Vec<(String, PathBuf)>) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if [".ttf", ".otf", ".ttc", ".otc"].iter().any(|ending| name.ends_with(ending)) {
            files.push((name, entry.path()));
        } else if depth > 0 {
            gather(&entry.path(), depth - 1, files);
        }
    }
}

fn best_of(parts: &[&str]) -> Option<&'static Path> {
    parts.iter().find_map(|part| FILES.iter().find(|(name, _)| name.contains(part))).map(|(_, path)| path.as_path())
}

/// The font that Japanese is drawn in, if the system has one.
pub fn japanese_font() -> Option<&'static Path> {
    best_of(WANTED[0])
}

/// Nothing is read until a letter is missing. Then the groups are tried in turn until one has it.
pub fn install(context: &egui::Context) {
    for parts in WANTED {
        let font = OnceLock::new();
        let read = move || {
            let path = best_of(parts)?;
            Some(FontInsert::new(&path.to_string_lossy(), FontData::from_owned(std::fs::read(path).ok()?), Vec::new()))
        };
        context.add_font_provider(Arc::new(move |_: &FallbackRequest<'_>| font.get_or_init(read).clone()));
    }
}
