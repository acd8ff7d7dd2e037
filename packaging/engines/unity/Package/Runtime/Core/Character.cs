using System;
using System.Collections.Generic;
using System.Numerics;

namespace Rigsmith.Core
{
    /// <summary>Moves a character's body through the world, and turns it about its own origin.</summary>
    delegate void Mover(Float3 move, Rotation turn);

    /// <summary>
    /// A rig running on objects in a scene. What goes wrong is logged once and never thrown. Without a usable export it
    /// touches nothing, and every call does nothing.
    /// </summary>
    sealed partial class Character : IDisposable
    {
        /// <summary>How far a root's scale may differ between its axes, as a share of it.</summary>
        const float ScaleTolerance = 0.01f;

        static readonly List<InstanceEvent> NoEvents = new List<InstanceEvent>();

        readonly SceneSkeleton skeleton;
        readonly ILog log;
        readonly HashSet<string> warnings = new HashSet<string>();
        readonly BoneLink bones;
        readonly VisibilityLink visibility;
        readonly GroundLink floors = new GroundLink();
        readonly PropLink props = new PropLink();
        ShapeLink shapes;
        string exportName;

        /// <summary>The model under the root must be at rest.</summary>
        public Character(ISceneNode root, ILog log)
        {
            this.log = log;
            skeleton = new SceneSkeleton(root);
            bones = new BoneLink(skeleton);
            visibility = new VisibilityLink(skeleton);
        }

        /// <summary>These three are null unless it <see cref="IsRunning"/>.</summary>
        public Solver Solver { get; private set; }
        public Instance Instance { get; private set; }
        public Inputs Inputs { get; private set; }

        public bool IsRunning => Instance != null;

        /// <summary>Null leaves the probes to the game.</summary>
        public IGround Ground { get; set; }

        /// <summary>Null leaves root motion to the game.</summary>
        public Mover Mover { get; set; }

        /// <summary>The instance is given it in each update.</summary>
        public Detail Detail { get; set; }

        /// <summary>
        /// Starts on an export, or goes on from where it is with a new one. False if that cannot be used.
        /// </summary>
        public bool Load(Export export)
        {
            try
            {
                Bind(export.SolverFor(skeleton, log));
            }
            catch (UnusableException error)
            {
                string goesOn = IsRunning ? "the export that it had" : "its plain animation";
                log.Error($"{error.Message} \"{skeleton.Root.Name}\" goes on with {goesOn}.");
                return false;
            }
            exportName = export.Name;
            bones.Claim(export.NodeNames);
            foreach (string grip in props.Rebind(Solver)) Lacks("grip", grip, Solver.GripNames());
            if (shapes.Lacking.Count > 0)
                Warn($"has no blend shapes for {Wording.Some(shapes.Lacking)} of {exportName}, so they will not show. "
                    + "Import the model that was exported with it, with its blend shapes.");
            return true;
        }

        void Bind(Solver solver)
        {
            if (IsRunning)
            {
                shapes.Withdraw();
                Instance.Reload(solver);
            }
            else
            {
                Instance = solver.Instance();
                Inputs = new Inputs();
            }
            Solver = solver;
            // In the pose, it would walk the model away from its collider.
            Instance.SetRootMotionApplied(false);
            shapes = new ShapeLink(solver, skeleton);
            parameters.Clear();
        }

        /// <summary>Solves a frame and shows it. Gives its events, in a list that the next frame fills again.</summary>
        public List<InstanceEvent> Update(float dt, AnimationSource source)
        {
            if (!IsRunning) return NoEvents;
            try
            {
                return Solve(dt, source) ? Instance.Events() : NoEvents;
            }
            catch (Exception error) when (error is RigsmithException || error is ObjectDisposedException)
            {
                log.Error($"{exportName} has stopped: {Wording.Of(error.Message)} "
                    + $"\"{skeleton.Root.Name}\" goes on with its plain animation.");
                Dispose();
                return NoEvents;
            }
        }

        bool Solve(float dt, AnimationSource source)
        {
            var root = skeleton.Root.World;
            if (!SetRoot(root))
            {
                Withdraw();
                return false;
            }
            Instance.SetDetail(Detail);
            if (Ground != null) floors.FollowFloors(Ground, Inputs, dt);
            bones.Read();
            shapes.Read();
            if (source == AnimationSource.Animator)
            {
                if (!Inputs.TrySetShapeWeights(shapes.Animated))
                    Warn("has a blend shape weight that is not a number, so the rig ignores its animated weights.");
                Instance.UpdateFrom(bones.Animated, dt, Inputs);
            }
            else
            {
                Instance.Update(dt, Inputs);
            }
            if (Ground != null) floors.CastProbes(Ground, Instance, Inputs);

            var solvedRoot = MakeRootMotion(root);
            bones.Write(Instance, source);
            shapes.Write(Instance, source);
            visibility.Write(Instance);
            props.Write(Instance, solvedRoot, skeleton.Root.World);
            return true;
        }

        /// <summary>A scale of zero is how games hide things and make them grow, so it is no mistake.</summary>
        bool SetRoot(Trs root)
        {
            float size = root.Scale.X;
            if (size == 0) return false;
            float unevenness = Math.Max(Math.Abs(root.Scale.Y - size), Math.Abs(root.Scale.Z - size));
            if (size < 0 || unevenness > ScaleTolerance * size)
                Warn("has a scale that is negative or differs between its axes, so hands and feet will miss their "
                    + "targets. Give it and its parents one positive scale.");
            if (Inputs.TrySetRoot(root)) return true;
            Warn("has a position, a rotation or a scale that cannot be used. It has its plain animation meanwhile.");
            return false;
        }

        /// <summary>Gives the root that the frame was solved for.</summary>
        Trs MakeRootMotion(Trs root)
        {
            var motion = Instance.RootMotion();
            if (motion.Is(Places.Identity)) return root;
            var next = root.Times(motion);
            var turn = next.Rotation.Turn() * Quaternion.Conjugate(root.Rotation.Turn());
            Mover?.Invoke((next.Position.Vector() - root.Position.Vector()).Plain(), turn.Plain());
            return next;
        }

        /// <summary>Puts the plain animation back, until the next update.</summary>
        public void Withdraw()
        {
            if (!IsRunning) return;
            bones.Withdraw();
            shapes.Withdraw();
            visibility.Withdraw();
        }

        /// <summary>The solver is shared, and is left to the garbage collector.</summary>
        public void Dispose()
        {
            Withdraw();
            Instance?.Dispose();
            Inputs?.Dispose();
            Solver = null;
            Instance = null;
            Inputs = null;
        }

        /// <summary>The complaint follows the character's name.</summary>
        void Warn(string complaint)
        {
            if (warnings.Add(complaint)) log.Warning($"\"{skeleton.Root.Name}\" {complaint}");
        }
    }
}
