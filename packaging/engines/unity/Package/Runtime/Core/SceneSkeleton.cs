using System.Collections.Generic;

namespace Rigsmith.Core
{
    /// <summary>
    /// Every object under a character's root, as it was when this was made. The runtime finds the rig's bones among
    /// them by name, so they include whatever the game has put there.
    /// </summary>
    sealed class SceneSkeleton
    {
        public readonly ISceneNode Root;
        /// <summary>By their numbers as bones. A parent comes before its children.</summary>
        public readonly List<ISceneNode> Nodes = new List<ISceneNode>();
        public readonly List<Bone> Bones = new List<Bone>();

        /// <summary>The model must be at rest.</summary>
        public SceneSkeleton(ISceneNode root)
        {
            Root = root;
            AddChildren(root, -1);
        }

        void AddChildren(ISceneNode node, int number)
        {
            foreach (var child in node.Children)
            {
                Nodes.Add(child);
                Bones.Add(new Bone { Name = child.Name, Parent = number, Rest = child.Local });
                AddChildren(child, Nodes.Count - 1);
            }
        }

        /// <summary>Null for a bone that only the rig has, and for one that the game has destroyed.</summary>
        public ISceneNode NodeOf(int? bone) =>
            bone < Nodes.Count && Nodes[bone.Value].Exists ? Nodes[bone.Value] : null;
    }
}
