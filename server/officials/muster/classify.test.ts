import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { classify } from './classify.ts';

const needsOf = (text) => [...classify(text).needs.keys()];

describe('tier', () => {
  it.each([
    ['simple', 'Hello'],
    ['simple', 'compare Q1 revenue with last year and write a report'],
    ['simple', '对比一季度和去年同期的收入，写一份报告'],
    ['simple', 'Fix the typo in our HIPAA failover policy'],
    ['standard', 'Build a site where members sign in, post notices and comment on them.'],
    ['standard', '做一个图书借阅系统，读者可以预约、续借，管理员能导出报表。'],
    ['complex', 'Write a distributed database with Raft replication, sharding and a query planner.'],
    ['complex', '把单体拆成微服务，用消息队列同步，分库分表，灰度发布并可回滚。'],
    ['enterprise', 'One records system for our 40 hospitals, HIPAA compliant, with failover between two regions.'],
    ['enterprise', '为全集团三十家子公司建设结算平台，满足监管要求，两地三中心容灾。'],
  ])('is %s for: %s', (tier, text) => {
    expect(classify(text).tier).toBe(tier);
  });

  it.each([
    ['Translate the following:\n', 'Our bank-wide platform meets PCI DSS, with failover, Kafka and 40 microservices. '],
    ['把下面这段翻译成英文：', '全省统一的平台，两地三中心，满足等保三级，接入四十个微服务。'],
    ['', '奉天承运，皇帝诏曰。'],
  ])('does not grow with pasted or repeated text', (request, material) => {
    expect(classify(request + material.repeat(2000)).tier).toBe('simple');
  });

  it('reads full-width letters, capitals and CRLF like clean text', () => {
    const clean = 'Build a REST service:\nusers, orders and stock in MySQL.\nNo UI.';
    expect(classify(`\ufeff${clean.toUpperCase().replaceAll('\n', '\r\n').replace('MYSQL', 'ＭｙＳＱＬ')}`)).toEqual(
      classify(clean),
    );
  });

  it('reads Traditional Chinese like Simplified', () => {
    const traditional = classify('做一個網站，使用者登入後上傳照片，存進資料庫。不需要支付。');
    expect(traditional).toEqual(classify('做一个网站，用户登录后上传照片，存进数据库。不需要支付。'));
    expect(traditional.needs.get('database')).toBe('数据库');
  });

  it('gives any text a tier and a probability', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => {
        const { confidence } = classify(text);
        expect(confidence).toBeGreaterThanOrEqual(0.25);
        expect(confidence).toBeLessThanOrEqual(1);
      }),
      { seed: 1 },
    );
  });
});

describe('needs', () => {
  it.each([
    ['auth', 'A page that shows the author of each post'],
    ['api', 'A script that works out the interest on capital'],
    ['auth', 'Make a notes app with no database, login or payments'],
    ['payments', 'Make a notes app with no database, login or payments'],
    ['deployment', 'Write the API. Deployment, testing and docs are out of scope.'],
    ['database', 'Add a search page, and leave the database alone'],
    ['mobile', 'A booking site. The mobile app comes later.'],
    ['deployment', 'Write a blog post about Kubernetes'],
    ['payments', '做个点餐网页，不需要登录和支付'],
    ['frontend', '给订单加个接口，前端不用动'],
    ['testing', '出几道性格测试题'],
  ])('leaves %s out of: %s', (need, text) => {
    expect(needsOf(text)).not.toContain(need);
  });

  it.each([
    ['auth', "Users can't log in on Safari"],
    ['auth', 'No OAuth, just a password login for the site'],
    ['api', "The API doesn't need a database"],
    ['database', 'Upgrade with no downtime for the Postgres cluster'],
    ['testing', "Don't forget the unit tests"],
    ['deployment', '用docker部署，不得中断'],
    ['api', '订单不存在时接口返回了 500'],
  ])('finds %s in: %s', (need, text) => {
    expect(needsOf(text)).toContain(need);
  });
});
