using System.Linq;
using Rigsmith.Core;
using UnityEngine;

namespace Rigsmith
{
    /// <summary>
    /// An export's rig and clip data as one asset. The editor keeps one beside each export in the project.
    /// </summary>
    [PreferBinarySerialization]
    public sealed class RigsmithExport : ScriptableObject
    {
        [SerializeField, HideInInspector] string rigFile = "";
        [SerializeField, HideInInspector] byte[] rig = new byte[0];
        [SerializeField, HideInInspector] byte[] clipData = new byte[0];

        [System.NonSerialized] Export loaded;

        /// <summary>It is another object after each change, by which characters know to reload.</summary>
        internal Export Loaded => loaded ?? (loaded = new Export(rigFile, rig, clipData));

        /// <summary>
        /// Takes the bytes of NAME.rig.json and NAME.clips.bin, as for an export that a game has downloaded. The file's
        /// name is for messages. False if it has those already.
        /// </summary>
        public bool Set(string rigFile, byte[] rig, byte[] clipData)
        {
            if (rigFile == this.rigFile && rig.SequenceEqual(this.rig) && clipData.SequenceEqual(this.clipData))
                return false;
            this.rigFile = rigFile;
            this.rig = rig;
            this.clipData = clipData;
            loaded = null;
            return true;
        }

        /// <summary>As when version control has changed the asset.</summary>
        void OnValidate() => loaded = null;
    }
}
