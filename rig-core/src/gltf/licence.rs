//! The licence in a VRM's `meta`, in words.

use serde_json::Value;

use super::list;
use crate::model::{Licence, LicenceTerm};

/// `None` unless the file is a VRM.
pub fn read(json: &Value) -> Option<Licence> {
    let extensions = &json["extensions"];
    match extensions.get("VRMC_vrm") {
        Some(new) => Some(of_version_1(&new["meta"])),
        None => extensions.get("VRM").map(|old| of_version_0(&old["meta"])),
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn joined(values: &Value) -> String {
    list(values).iter().map(text).collect::<Vec<_>>().join(", ")
}

fn allowed(is_allowed: bool) -> &'static str {
    if is_allowed { "allowed" } else { "not allowed" }
}

/// Those that say something, each on one line.
fn terms(all: &[(&'static str, &str)]) -> Vec<LicenceTerm> {
    // Some exporters write JavaScript's word for a field that was left empty.
    let stated = all.iter().filter(|(_, text)| !["", "undefined"].contains(&text.trim()));
    stated.map(|&(label, text)| LicenceTerm { label, text: text.trim().replace(char::is_control, " ") }).collect()
}

/// What the file does not allow, it forbids.
fn of_version_1(meta: &Value) -> Licence {
    let may_share_changes = meta["modification"] == "allowModificationRedistribution";
    let may_modify = may_share_changes || meta["modification"] == "allowModification";
    let flag = |key: &str| allowed(meta[key] == true);
    let avatar = match text(&meta["avatarPermission"]) {
        "everyone" => "everyone",
        "onlySeparatelyLicensedPerson" => "only those with a separate licence",
        _ => "only the author",
    };
    let commerce = match text(&meta["commercialUsage"]) {
        "corporation" => "allowed",
        "personalProfit" => "only by individuals",
        _ => "not allowed",
    };
    let modification =
        if may_modify && !may_share_changes { "allowed, but not passed on" } else { allowed(may_modify) };
    Licence {
        terms: terms(&[
            ("Title", text(&meta["name"])),
            ("Version", text(&meta["version"])),
            ("Authors", &joined(&meta["authors"])),
            ("Copyright", text(&meta["copyrightInformation"])),
            ("Contact", text(&meta["contactInformation"])),
            ("References", &joined(&meta["references"])),
            ("Licence", text(&meta["licenseUrl"])),
            ("Other licence", text(&meta["otherLicenseUrl"])),
            ("Third parties", text(&meta["thirdPartyLicenses"])),
            ("Modification", modification),
            ("Redistribution", flag("allowRedistribution")),
            ("Credit", if meta["creditNotation"] == "unnecessary" { "not required" } else { "required" }),
            ("Use as an avatar", avatar),
            ("Commercial use", commerce),
            ("Violent use", flag("allowExcessivelyViolentUsage")),
            ("Sexual use", flag("allowExcessivelySexualUsage")),
            ("Politics, religion", flag("allowPoliticalOrReligiousUsage")),
            ("Hateful use", flag("allowAntisocialOrHateUsage")),
        ]),
        forbids_modification: !may_modify,
        forbids_redistribution: meta["allowRedistribution"] != true,
        forbids_redistribution_if_modified: !may_share_changes,
    }
}

fn of_version_0(meta: &Value) -> Licence {
    let name = text(&meta["licenseName"]);
    // VRoid Hub puts its terms in the query of a link.
    let link_forbids = |what: &str| {
        let mut pairs =
            ["otherLicenseUrl", "otherPermissionUrl"].iter().flat_map(|&key| text(&meta[key]).split(['?', '&']));
        pairs.any(|pair| pair.split_once('=') == Some((what, "disallow")))
    };
    let forbids_modification = name.ends_with("_ND") || link_forbids("modification");
    let forbids_redistribution = name == "Redistribution_Prohibited" || link_forbids("redistribution");
    let unless_open = |is_forbidden: bool| match (is_forbidden, name.starts_with("CC")) {
        (false, false) => "",
        _ => allowed(!is_forbidden),
    };
    let flag = |key: &str| meta[key].as_str().map_or("", |word| allowed(word == "Allow"));
    let avatar = match text(&meta["allowedUserName"]) {
        "Everyone" => "everyone",
        "ExplicitlyLicensedPerson" => "only those with a separate licence",
        "OnlyAuthor" => "only the author",
        other => other,
    };
    Licence {
        // The keys are spelt so in the format.
        terms: terms(&[
            ("Title", text(&meta["title"])),
            ("Version", text(&meta["version"])),
            ("Authors", text(&meta["author"])),
            ("Contact", text(&meta["contactInformation"])),
            ("References", text(&meta["reference"])),
            ("Licence", &name.replace('_', " ")),
            ("Other licence", text(&meta["otherLicenseUrl"])),
            ("Other permissions", text(&meta["otherPermissionUrl"])),
            ("Modification", unless_open(forbids_modification)),
            ("Redistribution", unless_open(forbids_redistribution)),
            ("Use as an avatar", avatar),
            ("Commercial use", flag("commercialUssageName")),
            ("Violent use", flag("violentUssageName")),
            ("Sexual use", flag("sexualUssageName")),
        ]),
        forbids_modification,
        forbids_redistribution,
        forbids_redistribution_if_modified: forbids_modification || forbids_redistribution,
    }
}
