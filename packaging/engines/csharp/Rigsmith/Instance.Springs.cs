// Hair, tails and cloth. The wind is one of the Inputs.

using static Rigsmith.Native;

namespace Rigsmith
{
    public sealed unsafe partial class Instance
    {
        /// <summary>Fades the springs. At 0 the chains are the animation's and cost nothing.</summary>
        public void SetSpringWeight(float weight, float seconds = 0) =>
            Check(rigsmith_instance_set_spring_weight(this, weight, seconds));

        /// <summary>Makes the next update hang every chain at rest. A teleport does not need it.</summary>
        public void ResetSprings() => Check(rigsmith_instance_reset_springs(this));
    }
}
