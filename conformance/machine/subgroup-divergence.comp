// about: In each arm of a branch a subgroup operation sees only that arm, and after the merge all again.
// input: 0x0 0x7 0x0 0x9
// expect: 0x0 0x7 0x0 0x9 0x5 0x7 0x5 0x7 0x1 0x0 0x0 0x1 0xa 0xa 0xa 0xa 0x0 0x0 0x1 0x1 0x103 0x103 0x103 0x103
#version 450
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 4) in;
layout(std430, set = 0, binding = 0) buffer Words { uint w[]; };

void main() {
  uint me = gl_LocalInvocationIndex, x = w[me];
  if (x == 0u) {
    w[4u + me] = subgroupBallot(true).x;
    w[8u + me] = uint(subgroupElect());
  } else {
    w[4u + me] = subgroupBroadcastFirst(x);
    w[8u + me] = uint(subgroupAny(x == 9u) && !subgroupAllEqual(x) && !subgroupElect());
  }
  uvec4 ballot = subgroupBallot(x != 0u);
  w[12u + me] = ballot.x;
  w[16u + me] = subgroupBallotExclusiveBitCount(ballot);
  w[20u + me] = subgroupBallotFindLSB(ballot) << 8 | subgroupBallotFindMSB(ballot);
}
