using System.Linq;

namespace Rigsmith.Core
{
    /// <summary>Hides the meshes that the rig or a layer hides. Only a change is written.</summary>
    sealed class VisibilityLink
    {
        sealed class Drawn
        {
            public int Bone;
            public ISceneMesh Mesh;
            public bool IsHidden;
        }

        readonly Drawn[] meshes;

        public VisibilityLink(SceneSkeleton skeleton)
        {
            meshes = skeleton.Nodes.Select((node, bone) => new Drawn { Bone = bone, Mesh = node.Mesh })
                .Where(drawn => drawn.Mesh != null).ToArray();
        }

        public void Write(Instance instance)
        {
            foreach (var drawn in meshes) Show(drawn, isHidden: !instance.IsVisible(drawn.Bone));
        }

        public void Withdraw()
        {
            foreach (var drawn in meshes) Show(drawn, isHidden: false);
        }

        static void Show(Drawn drawn, bool isHidden)
        {
            if (isHidden == drawn.IsHidden || !drawn.Mesh.Exists) return;
            drawn.IsHidden = isHidden;
            drawn.Mesh.SetHidden(isHidden);
        }
    }
}
