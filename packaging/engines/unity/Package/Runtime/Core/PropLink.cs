using System.Collections.Generic;

namespace Rigsmith.Core
{
    /// <summary>Keeps objects wherever their grips have them.</summary>
    sealed class PropLink
    {
        struct Prop
        {
            public string Grip;
            public Id Id;
            public ISceneNode Node;
        }

        readonly List<Prop> props = new List<Prop>();

        /// <summary>False if the rig has no such grip. A grip has one prop, and a prop one grip.</summary>
        public bool Attach(Solver solver, string grip, ISceneNode node)
        {
            var id = solver.Id(IdKind.Grip, grip);
            if (id == null) return false;
            props.RemoveAll(prop => prop.Grip == grip || prop.Node.Equals(node));
            props.Add(new Prop { Grip = grip, Id = id.Value, Node = node });
            return true;
        }

        public void Detach(string grip) => props.RemoveAll(prop => prop.Grip == grip);

        /// <summary>Finds the grips in a reloaded rig, and gives those that it no longer has.</summary>
        public List<string> Rebind(Solver solver)
        {
            var attached = props.ToArray();
            var gone = new List<string>();
            props.Clear();
            foreach (var prop in attached)
                if (!Attach(solver, prop.Grip, prop.Node)) gone.Add(prop.Grip);
            return gone;
        }

        /// <summary>
        /// The frame was solved for a root that had made all its root motion. A wall may have stopped the real one, and
        /// the props stay with the hands.
        /// </summary>
        public void Write(Instance instance, Trs solvedRoot, Trs root)
        {
            foreach (var prop in props)
                if (prop.Node.Exists) prop.Node.World = root.Times(instance.Transform(prop.Id).Within(solvedRoot));
        }
    }
}
