using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Rigsmith.Editor
{
    /// <summary>
    /// The paths of one export, from the project's folder. It names nothing of Unity's, and is tested.
    /// </summary>
    sealed class ExportFiles
    {
        const string RigSuffix = ".rig.json", ClipDataSuffix = ".clips.bin", AssetSuffix = ".rigsmith.asset";

        readonly string stem;

        ExportFiles(string stem) { this.stem = stem; }

        public string Rig => stem + RigSuffix;
        public string ClipData => stem + ClipDataSuffix;
        public string Asset => stem + AssetSuffix;

        /// <summary>Null if both files are there.</summary>
        public string Fault
        {
            get
            {
                if (!File.Exists(Rig))
                    return $"{ClipData} has no {Path.GetFileName(Rig)} beside it. Copy the export's whole folder.";
                if (!File.Exists(ClipData))
                    return $"{Rig} has no {Path.GetFileName(ClipData)} beside it. If it is a saved rig, export it; "
                        + "if it is an export, copy its whole folder.";
                return null;
            }
        }

        /// <summary>The exports that any of these files belong to.</summary>
        public static IEnumerable<ExportFiles> Among(params string[][] paths) => paths.SelectMany(some => some)
            .Where(MayHaveAsset).Select(StemOf).Where(stem => stem != null).Distinct()
            .Select(stem => new ExportFiles(stem));

        /// <summary>A package may be read-only, and Unity imports nothing in StreamingAssets.</summary>
        static bool MayHaveAsset(string path) =>
            path.StartsWith("Assets/", StringComparison.Ordinal)
            && !path.StartsWith("Assets/StreamingAssets/", StringComparison.Ordinal);

        static string StemOf(string path)
        {
            string suffix = new[] { RigSuffix, ClipDataSuffix }
                .FirstOrDefault(known => path.EndsWith(known, StringComparison.Ordinal));
            return suffix == null ? null : path.Substring(0, path.Length - suffix.Length);
        }
    }
}
