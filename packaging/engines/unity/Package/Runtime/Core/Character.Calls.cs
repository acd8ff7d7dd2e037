// The calls that most games make. Unlike the instance's, they can be made when there is no usable export.

using System.Collections.Generic;
using System.Linq;

namespace Rigsmith.Core
{
    /// <summary>Points in the world. One that stays null leaves its input to the game's scripts.</summary>
    struct Targets
    {
        public Float3? Look, Point, Aim;
        public float LookWeight;
    }

    sealed partial class Character
    {
        readonly Dictionary<string, Id?> parameters = new Dictionary<string, Id?>();
        Targets followed;

        /// <summary>For each frame. A target that cannot be used, or aimed at by this action, is ignored.</summary>
        public void Follow(Targets targets)
        {
            if (!IsRunning) return;
            if ((targets.Look ?? followed.Look) != null) Inputs.TrySetLookAt(targets.Look, targets.LookWeight);
            if ((targets.Point ?? followed.Point) != null) Inputs.TrySetPointing(TargetAt(targets.Point));
            if ((targets.Aim ?? followed.Aim) != null) Instance.TryAim(TargetAt(targets.Aim));
            followed = targets;
        }

        static Target? TargetAt(Float3? point) => point == null ? (Target?)null : Target.World(point.Value);

        /// <summary>An action that is playing already goes on.</summary>
        public bool Play(string action)
        {
            if (!IsRunning) return false;
            if (action != null && (Instance.Action() == action || Instance.TryPlay(action))) return true;
            Lacks("action or clip", action, Solver.ActionNames().Union(Solver.ClipNames()));
            return false;
        }

        /// <summary>A blend parameter or else a layer parameter.</summary>
        public void SetParameter(string name, float value)
        {
            if (!IsRunning) return;
            Id? id;
            name = name ?? "";
            if (!parameters.TryGetValue(name, out id))
            {
                id = Solver.Id(IdKind.BlendParameter, name) ?? Solver.Id(IdKind.LayerParameter, name);
                parameters[name] = id;
                if (id == null)
                    Lacks("parameter", name, Solver.BlendParameterNames().Union(Instance.LayerParameterNames()));
            }
            if (id != null) Instance.TrySetValue(id.Value, value);
        }

        /// <summary>
        /// The velocity at which the steps fit the ground ahead. The game is then taken to move at it.
        /// </summary>
        public Float3 Paced(Float3 velocity)
        {
            if (!IsRunning) return velocity;
            Instance.SetSpeedFactorApplied(true);
            return (Instance.SpeedFactor() * velocity.Vector()).Plain();
        }

        public void SetGrounded(bool isGrounded) => Instance?.SetGrounded(isGrounded);

        /// <summary>The object of a role or of a bone's name, or null.</summary>
        public ISceneNode Bone(string name) =>
            IsRunning && name != null ? skeleton.NodeOf(Solver.RoleBone(name) ?? Solver.FindBone(name)) : null;

        /// <summary>Keeps a prop wherever a grip has it, and leaves the grip as it is.</summary>
        public bool Attach(string grip, ISceneNode prop)
        {
            if (!IsRunning) return false;
            if (props.Attach(Solver, grip ?? "", prop)) return true;
            Lacks("grip", grip, Solver.GripNames());
            return false;
        }

        public bool Hold(string grip, ISceneNode prop, float seconds) =>
            Attach(grip, prop) && Instance.TrySetGripWeight(grip, 1, seconds);

        /// <summary>Hangs a prop in a socket at once.</summary>
        public bool Hang(string grip, ISceneNode prop, string socket)
        {
            if (!Attach(grip, prop)) return false;
            if (Instance.TryHolster(grip, socket, 0)) return true;
            props.Detach(grip);
            Lacks("socket", socket, Solver.SocketNames());
            return false;
        }

        /// <summary>Opens a grip, and leaves its prop where it is.</summary>
        public void Release(string grip, float seconds)
        {
            if (!IsRunning) return;
            props.Detach(grip);
            if (!Instance.TrySetGripWeight(grip ?? "", 0, seconds)) Lacks("grip", grip, Solver.GripNames());
        }

        void Lacks(string kind, string name, IEnumerable<string> known) =>
            Warn($"asks for the {kind} \"{name}\", which {exportName} lacks. It has {Wording.Some(known)}.");
    }
}
