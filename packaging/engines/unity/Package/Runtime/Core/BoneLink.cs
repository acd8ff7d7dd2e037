using System.Collections.Generic;
using System.Linq;

namespace Rigsmith.Core
{
    /// <summary>
    /// Moves poses between the scene and the runtime.
    ///
    /// An Animator leaves alone a bone that it has no curve for, and all of them while it is culled. Such a bone still
    /// has the last solved pose, and solving on top of that would pile up. So a value counts as animation only if it is
    /// not the one that was left there.
    /// </summary>
    sealed class BoneLink
    {
        readonly SceneSkeleton skeleton;
        /// <summary>What each object had when it was last read or written.</summary>
        readonly Trs[] shown;
        readonly Trs[] solved;
        /// <summary>The others are never written, so that a camera under the head stays the game's to move.</summary>
        readonly bool[] isRigs;

        public BoneLink(SceneSkeleton skeleton)
        {
            this.skeleton = skeleton;
            Animated = skeleton.Bones.Select(bone => bone.Rest).ToArray();
            shown = Animated.ToArray();
            solved = new Trs[shown.Length];
            isRigs = new bool[shown.Length];
        }

        /// <summary>The pose that the scene would have without the rig.</summary>
        public Trs[] Animated { get; }

        /// <summary>A bone that the importer has renamed is claimed later, when the rig first moves it.</summary>
        public void Claim(HashSet<string> names)
        {
            for (int bone = 0; bone < isRigs.Length; bone++) isRigs[bone] |= names.Contains(skeleton.Bones[bone].Name);
        }

        public void Read()
        {
            for (int bone = 0; bone < shown.Length; bone++)
            {
                var node = skeleton.Nodes[bone];
                if (!node.Exists) continue;
                var found = node.Local;
                if (!found.Position.Is(shown[bone].Position)) Animated[bone].Position = found.Position;
                if (!found.Rotation.Is(shown[bone].Rotation)) Animated[bone].Rotation = found.Rotation;
                if (!found.Scale.Is(shown[bone].Scale)) Animated[bone].Scale = found.Scale;
                shown[bone] = found;
            }
        }

        public void Write(Instance instance, AnimationSource source)
        {
            instance.ReadPose(solved);
            for (int bone = 0; bone < solved.Length; bone++)
            {
                var unmoved = source == AnimationSource.Animator ? Animated[bone] : skeleton.Bones[bone].Rest;
                isRigs[bone] = isRigs[bone] || !solved[bone].IsNear(unmoved);
                if (isRigs[bone]) Show(bone, solved[bone]);
            }
        }

        /// <summary>Puts the plain animation back.</summary>
        public void Withdraw()
        {
            Read();
            for (int bone = 0; bone < shown.Length; bone++) Show(bone, Animated[bone]);
        }

        void Show(int bone, Trs local)
        {
            var node = skeleton.Nodes[bone];
            if (local.Is(shown[bone]) || !node.Exists) return;
            node.Local = local;
            // Unity normalises a rotation, so it does not give back the bits that it was given.
            shown[bone] = node.Local;
        }
    }
}
