using System.IO;
using UnityEditor;
using UnityEngine;

namespace Rigsmith.Editor
{
    /// <summary>
    /// Keeps NAME.rigsmith.asset beside each export in the project, with the bytes of its rig and its clip data. It is
    /// no ScriptedImporter, since that would have to claim every .bin or .json file in older versions of Unity.
    /// </summary>
    sealed class ExportWatcher : AssetPostprocessor
    {
        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            foreach (var files in ExportFiles.Among(imported, moved))
            {
                if (files.Fault == null) Refresh(files);
                else Debug.LogWarning($"Rigsmith: {files.Fault}");
            }
        }

        static void Refresh(ExportFiles files)
        {
            var export = AssetDatabase.LoadAssetAtPath<RigsmithExport>(files.Asset);
            bool isNew = export == null;
            if (isNew && File.Exists(files.Asset))
            {
                Debug.LogWarning(
                    $"Rigsmith: {files.Asset} cannot be read as an export. Move it, and reimport {files.Rig}.");
                return;
            }
            if (isNew) export = ScriptableObject.CreateInstance<RigsmithExport>();
            byte[] rig = File.ReadAllBytes(files.Rig), clipData = File.ReadAllBytes(files.ClipData);
            if (!export.Set(Path.GetFileName(files.Rig), rig, clipData)) return;
            if (isNew) AssetDatabase.CreateAsset(export, files.Asset);
            EditorUtility.SetDirty(export);
            AssetDatabase.SaveAssetIfDirty(export);
        }
    }
}
