import { expect, test } from 'vitest';
import { relate } from './restatement.ts';

test.each([
  ['same', 'The user prefers short reports.', 'user prefers a short report'],
  ['same', '用户很喜欢龙井茶。', '用户喜欢龙井茶'],
  ['changed', 'The user now lives in Paris', 'The user lives in Berlin.'],
  ['changed', 'The project deadline is March 21', 'The project deadline is March 14'],
  ['changed', 'The tax rate is 7.5%', 'The tax rate is 6%'],
  ['changed', 'The user no longer eats meat', 'The user eats meat'],
  ['changed', 'Write replies in French', 'Write replies in English'],
  ['changed', '用户最喜欢的颜色是绿色', '用户最喜欢的颜色是蓝色。'],
  ['changed', '用户不喝咖啡', '用户喝咖啡'],
  ['other', 'The user is allergic to shellfish', 'The user is allergic to peanuts'],
  ['other', 'The user prefers tea over coffee', 'The user prefers coffee over milk'],
  ['other', 'Invoice 13 is paid', 'Invoice 12 is paid'],
  ['other', 'Anna lives in Paris', 'Boris lives in Berlin'],
  ['other', 'The user lives in Paris', 'The user lives in Berlin and has two cats'],
  ['other', "The user's daughter is 5", "The user's daughter is Anna"],
  ['other', 'Plan B costs 5', 'Plan A costs 5'],
  ['other', 'The user takes vitamin A', 'The user takes vitamins'],
  ['other', '用户对虾过敏', '用户对花生过敏'],
])('%s: "%s" after "%s"', (relation, newer, older) => {
  expect(relate(newer, older)).toBe(relation);
});
