using System;
using System.Collections.Generic;
using System.Linq;

namespace Rigsmith.Core
{
    /// <summary>Why an export cannot be run on a character, with the mend.</summary>
    sealed class UnusableException : Exception
    {
        public UnusableException(string message) : base(message) { }
    }

    /// <summary>
    /// An export's two files. It loads them once, and binds them once for all characters of one skeleton.
    /// </summary>
    sealed class Export
    {
        /// <summary>
        /// Characters differ by what the game has put under them, so there could be no end of skeletons.
        /// </summary>
        const int MaxSkeletons = 16;
        /// <summary>What the path of a problem with a bone starts with.</summary>
        const string BonesKey = "bones.";

        sealed class Binding
        {
            public Bone[] Bones;
            public Solver Solver;
        }

        public readonly string Name;
        readonly byte[] rig, clipData;
        readonly List<Binding> bindings = new List<Binding>();
        Solver loaded;

        /// <summary>The name is the rig file's, for messages.</summary>
        public Export(string name, byte[] rig, byte[] clipData)
        {
            Name = name;
            this.rig = rig;
            this.clipData = clipData;
        }

        /// <summary>The names of the model's nodes.</summary>
        public HashSet<string> NodeNames { get; private set; }

        /// <summary>The rig's problems are logged when a skeleton is first met.</summary>
        /// <exception cref="UnusableException"/>
        public Solver SolverFor(SceneSkeleton skeleton, ILog log)
        {
            try
            {
                return FindOrBind(skeleton, log);
            }
            catch (Exception error) when (error is DllNotFoundException || error is BadImageFormatException)
            {
                throw new UnusableException(
                    "Rigsmith's native library is missing, or is for another platform. Put rigsmith.dll, "
                    + "librigsmith.so or librigsmith.dylib for this one among the project's plug-ins.");
            }
            catch (Exception error) when (error is EntryPointNotFoundException || error is NotSupportedException)
            {
                throw new UnusableException(
                    "Rigsmith's native library is older than its package. Remove any other copy of it from the "
                    + "project, and restart the editor, which keeps a library that it has loaded.");
            }
        }

        Solver FindOrBind(SceneSkeleton skeleton, ILog log)
        {
            if (loaded == null) Load();
            var bones = skeleton.Bones.ToArray();
            var known = bindings.Find(binding => AreSame(binding.Bones, bones));
            if (known != null) return known.Solver;

            var solver = Bind(bones, skeleton.Root.Name);
            solver.Prepare();
            foreach (var problem in solver.Problems().Where(problem => !IsRenaming(problem)))
                log.Warning($"{Name}: {problem.Path}: {problem.Message}");
            if (bindings.Count == MaxSkeletons) bindings.RemoveAt(0);
            bindings.Add(new Binding { Bones = bones, Solver = solver });
            return solver;
        }

        void Load()
        {
            try
            {
                loaded = Solver.FromExport(rig, clipData);
            }
            catch (RigsmithException error)
            {
                throw new UnusableException($"{Name} cannot be loaded: {Wording.Of(error.Message)}");
            }
            var nodes = Enumerable.Range(0, loaded.BoneCount).Select(loaded.Bone);
            NodeNames = new HashSet<string>(nodes.Select(node => node.Name));
        }

        Solver Bind(Bone[] bones, string rootName)
        {
            string misfit;
            try
            {
                var solver = loaded.ForSkeleton(bones);
                misfit = MisfitOf(solver);
                if (misfit == null) return solver;
                solver.Dispose();
            }
            catch (RigsmithException error)
            {
                if (error.Kind != ErrorKind.Mismatch)
                    throw new UnusableException(
                        $"{Name} cannot be bound to \"{rootName}\": {Wording.Of(error.Message)}");
                misfit = "none of the rig's bones is there";
            }
            throw new UnusableException(
                $"{Name} does not match the skeleton under \"{rootName}\": {misfit}. Put the component on the root of "
                + "the model that was exported with it, above all its bones, and leave those in their rest pose.");
        }

        /// <summary>Null if the skeleton has brought the rig no error.</summary>
        string MisfitOf(Solver bound)
        {
            var errors = bound.Problems().Except(loaded.Problems()).Where(found => found.IsError && IsOfBone(found));
            var bones = errors.ToLookup(error => error.Kind, error => error.Path.Substring(BonesKey.Length));
            if (bones.Contains(ProblemKind.Missing)) return $"it lacks {Wording.Some(bones[ProblemKind.Missing])}";
            if (bones.Contains(ProblemKind.Structure))
                return $"it has {Wording.Some(bones[ProblemKind.Structure])} in another place";
            return null;
        }

        static bool IsOfBone(Problem problem) => problem.Path.StartsWith(BonesKey, StringComparison.Ordinal);

        /// <summary>
        /// An importer has numbered a bone with no name of its own, and it has been found by its place.
        /// </summary>
        static bool IsRenaming(Problem problem) =>
            !problem.IsError && problem.Kind == ProblemKind.Conflict && IsOfBone(problem);

        static bool AreSame(Bone[] first, Bone[] second) =>
            first.Length == second.Length && first.Zip(second, AreSame).All(same => same);

        static bool AreSame(Bone a, Bone b) => a.Name == b.Name && a.Parent == b.Parent && a.Rest.Is(b.Rest);
    }
}
