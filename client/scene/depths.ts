/** Whatever stands on the floor is sorted by the y of its feet, which lies between `floor` and `air`. */
export const DEPTH = {
  woods: -3,
  ground: -2,
  floor: -1,
  air: 1000,
  light: 1001,
  shining: 1002,
  threads: 1003,
  signs: 1004,
  scrolls: 1005,
};
