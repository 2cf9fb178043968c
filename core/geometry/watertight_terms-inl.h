// The arithmetic of the watertight triangle test (Woop, Benthin and Wald 2013), for floats, doubles and SIMD
// vectors. There is no include guard or namespace, because the file is included once per Highway target,
// inside that target's namespace.

/// A vertex relative to the ray origin, sheared so that the ray direction is the z axis.
template <class Real>
struct ShearedVertex {
    Real x, y, z;
};

template <class Real>
RAYGROVE_INLINE ShearedVertex<Real> shear(Real x, Real y, Real z, Real slopeX, Real slopeY)
{
    return {x - slopeX * z, y - slopeY * z, z};
}

template <class Real>
struct EdgeTerms {
    ShearedVertex<Real> a, b, c;
    /// Edge functions: twice the signed area spanned by the ray and each edge. Adjacent triangles get exactly
    /// opposite values on a shared edge; rounding can produce zero but never flips the sign.
    Real u, v, w;

    RAYGROVE_INLINE EdgeTerms(ShearedVertex<Real> v0, ShearedVertex<Real> v1, ShearedVertex<Real> v2)
        : a(v0), b(v1), c(v2), u(c.x * b.y - c.y * b.x), v(a.x * c.y - a.y * c.x), w(b.x * a.y - b.y * a.x)
    {
    }

    /// Negative if the edge functions have opposite signs, and otherwise their smallest magnitude.
    RAYGROVE_INLINE Real computeInsideMargin() const
    {
        return Max(Min(u, Min(v, w)), Neg(Max(u, Max(v, w))));
    }
    RAYGROVE_INLINE Real depth() const { return (u * a.z + v * b.z + w * c.z) / (u + v + w); }

    /// Positive if the ray is inside and single precision suffices: no edge function is zero, and their sum
    /// has neither catastrophic cancellation nor underflow. Callers pass `maxCancellationRatio` and
    /// `minSafeMagnitude`.
    RAYGROVE_INLINE Real computePrecisionMargin(Real cancellationRatio, Real minMagnitude) const
    {
        const Real productSum = Abs(c.x * b.y) + Abs(a.x * c.y) + Abs(b.x * a.y) + minMagnitude;
        return Min(computeInsideMargin(), cancellationRatio * Abs(u + v + w) - productSum);
    }
};
