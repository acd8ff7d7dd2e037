// Our own declarations of what the package uses of UnityEditor, to compile against. Nothing here runs.

using UnityEngine;

namespace UnityEditor
{
    public class AssetPostprocessor { }

    public sealed class AssetDatabase
    {
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => throw null;
        public static void CreateAsset(Object asset, string path) => throw null;
        public static void SaveAssetIfDirty(Object obj) => throw null;
    }

    public class EditorUtility
    {
        public static void SetDirty(Object target) => throw null;
    }
}
