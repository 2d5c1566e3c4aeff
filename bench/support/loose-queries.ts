// Written and labelled by a model. A query mostly shares no word with the memory that answers it.

export interface LooseSet {
  name: string;
  /** Each memory, followed by the queries that it answers. */
  answered: string[][];
  unanswered: string[];
  nonsense: string[];
}

const rows = (text: string): string[][] =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()));

function set(name: string, answered: string, unanswered: string, nonsense: string): LooseSet {
  return { name, answered: rows(answered), unanswered: rows(unanswered).flat(), nonsense: rows(nonsense).flat() };
}

export const LOOSE_SETS = [
  set(
    'English, tuned on',
    `The user takes oolong tea without sugar | beverage | What should I drink?
     Reports go out on Thursdays | weekday | When is the status update due?
     The user lives in Ghent | home town | Which city am I based in?
     The user is allergic to peanuts | food intolerance | What must the caterer avoid?
     We deploy with Docker on a small VPS | hosting | Where does production run?
     The budget is 5000 for marketing | advertising money | How much can we spend on promotion?
     Always reply in French. | language | Which tongue do I prefer?
     She drives a red Volvo | car | What vehicle does she own?
     Biscuit the beagle needs a walk at seven | pet | What is my dog called?
     The user plays the cello on Sundays | instrument | Do I make music?
     Dr Okafor prescribed metformin twice a day | medication | Which pills do I take?
     The flight to Osaka leaves on 12 May | travel | When is my trip to Japan?
     Invoices are stored in PostgreSQL | database | Where is the billing data kept?
     Anna and Piet married in 2014 | wedding anniversary | Who is her husband?
     The user runs 10 km every morning | exercise | How do I keep fit?
     The landlord wants 950 euros by the first of the month | rent | What does my flat cost?
     Slides use navy and gold | colours | How should a presentation look?
     The user is reading Middlemarch | book | Which novel am I on?
     Tomatoes and basil grow on the balcony | gardening | Which plants need watering?
     The user studied chemistry at Leiden | education | What is my degree?
     The spare key is under the blue flowerpot | locked out | How can a guest get into the house?
     The user supports Arsenal | football | Which team do I cheer for?
     Grandmother turns 90 in October | birthday | Which relative has a celebration coming?
     The user never eats meat or fish | diet | Am I vegetarian?`,
    `volcano | quantum chromodynamics | Who won the 1966 World Cup? | shoe size | passport number | astronomy
     How tall is Mount Everest? | wifi password | chess openings | What is my blood type? | submarine | religion
     How do I fix a leaking tap? | medieval castles | haircut | Who is the prime minister? | cryptocurrency | glacier
     What is the speed of light? | knitting | printer toner | Which film did I like? | earthquake | tattoo`,
    'zzzqqq | asdf jkl | xkcdqwv | qqq | hjkhjk wrtp | blorptang | aaaaaaa | x7f9q2',
  ),
  set(
    'English, also tuned on',
    `The user starts the day with a double espresso | caffeine | How do I like my coffee?
     The stand-up is at 9:30 in room B | meeting | When does the team get together?
     The user was born in Nairobi | origin | Which country do I come from?
     Penicillin gives the user a rash | allergy | Which antibiotic is unsafe for me?
     The back end is written in Rust | programming language | What do we code in?
     The user earns 62,000 a year | salary | What is my income?
     Keep answers under three sentences | brevity | How long should a response be?
     He commutes on a folding Brompton | bicycle | How does he get to the office?
     Miso the tabby gets tuna at six | cat | Which animal do I feed?
     The user paints watercolours at weekends | hobby | Am I into art?
     The molar filling is booked for 3 March | dentist | When do I get my tooth fixed?
     We stay at the Hilton in Lisbon | accommodation | Which hotel is it?
     Files are copied to the NAS every night | backup | Could we recover lost data?
     Leo is six and Mia is nine | children | How old are my kids?
     The user swims laps on Tuesdays | sport | When do I go to the pool?
     The mortgage with ING runs until 2041 | debt | When is the house loan paid off?
     Letters are set in Garamond, 11 point | font | Which typeface do we use?
     The user has watched Casablanca ten times | cinema | What is my favourite movie?
     The boiler is serviced each autumn | heating | When does the plumber come?
     The user works as a nurse | occupation | What is my job?
     The user wears size 43 boots | footwear | Which shoes would fit me?
     The user goes to Mass at St Anne's | religion | Which church do I attend?
     Priya approves all leave requests | holiday | Who do I ask for time off?
     The user goes to bed at eleven | sleep | How late do I stay up?`,
    `tornado | plate tectonics | Who wrote Hamlet? | licence plate | dinosaurs | lottery numbers
     How deep is the Pacific? | guitar chords | Roman emperors | What is my star sign? | helicopter | perfume
     How do I bake sourdough? | black holes | jewellery | Who won the election? | beekeeping | desert
     What is the capital of Peru? | origami | garage door code | Which podcast did I like? | lighthouse | skiing`,
    'qqqzzz | sdfg hjk | vbnmxc | jjjj | wxyzzq plkt | frumbozzle | kkkkkkkk | q0z8x3',
  ),
  set(
    'English',
    `The user orders a dry Riesling with dinner | alcohol | Which wine should I bring?
     Payroll closes on the 25th | deadline | By when must wages be entered?
     The user grew up in Tasmania | childhood | Where was I raised?
     The user carries an inhaler | asthma | Do I have breathing trouble?
     The shop front is built with React | framework | Which library draws our website?
     The user puts 300 a month into index funds | savings | How do I invest?
     Never use emoji in mail to clients | tone | How formal should messages be?
     She takes the 7:42 from Utrecht | train | How does she commute?
     Kiwi the budgie is moulting | bird | Which pet is losing feathers?
     The user sings tenor in a choir | music | What is my voice type?
     New lenses are ready on Friday | glasses | When do I go to the optician?
     We rent a cabin in Norway each July | vacation | Where do we spend the summer?
     Logins are kept in Bitwarden | passwords | Where are my credentials?
     Tom is the user's older brother | siblings | Who is in my family?
     The user boulders twice a week | climbing | What sport do I do?
     The Allianz policy renews in June | insurance | When does my cover expire?
     Distances are given in kilometres | units | Metric or imperial?
     The user never misses an episode of Doctor Who | television | Which show do I follow?
     Bins go out on Monday night | rubbish | When is waste collected?
     The user teaches maths at a secondary school | profession | What do I do for a living?
     The user types on a ThinkPad X1 | laptop | Which computer do I have?
     The user fasts during Ramadan | faith | Am I Muslim?
     Marta signs off every purchase over 500 | approval | Who authorises expenses?
     The user cannot stand coriander | herbs | Which ingredient should the cook leave out?`,
    `avalanche | photosynthesis | Who painted the Mona Lisa? | locker combination | whales | horoscope
     How far away is the moon? | karaoke | Greek myths | What is my hat size? | tractor | lipstick
     How do I tile a bathroom? | nuclear fusion | pottery | Who invented radio? | fishing | rainforest
     What is the currency of Chile? | stamp collecting | dentist | Which video game did I like? | windmill | surfing`,
    'xxqqzz | dfgh jkl | mnbvcx | wwwww | pqzxk vbnt | snorfblat | hhhhhhh | z4k9w1',
  ),
  set(
    'Chinese, tuned on',
    `用户每天下午泡一壶龙井 | 饮料 | 我爱喝什么？
     周报在星期四发出 | 汇报时间 | 工作总结哪天交？
     用户住在成都 | 城市 | 我家在哪里？
     用户对花生过敏 | 忌口 | 点菜要避开什么？
     服务用 Docker 部署在阿里云 | 主机 | 线上环境跑在哪里？
     市场部今年的预算是五万元 | 广告经费 | 推广能花多少钱？
     一律用法文回复 | 语言 | 该说哪国话？
     她开一辆红色的比亚迪 | 汽车 | 她的座驾是什么？
     金毛豆豆每晚七点要遛 | 宠物 | 我的狗叫什么？
     用户周日练古筝 | 乐器 | 我会演奏什么？
     王大夫开了二甲双胍，一日两次 | 药物 | 我在治什么病？
     五月十二日飞大阪 | 旅行 | 什么时候去日本？
     发票都存在 PostgreSQL 里 | 数据库 | 账单记录放哪儿？
     小林和阿芳二〇一四年领的证 | 结婚纪念日 | 她的丈夫是谁？
     用户每天早上跑十公里 | 锻炼 | 我怎么健身？
     每月一号给房东转三千 | 租金 | 公寓要多少钱？
     幻灯片用藏青配金黄 | 颜色 | 演示文稿是什么风格？
     用户正在读《红楼梦》 | 小说 | 我最近看什么书？
     阳台上种着番茄和薄荷 | 园艺 | 哪些植物要浇水？
     用户毕业于复旦化学系 | 学历 | 我念的什么专业？
     备用钥匙在蓝色花盆底下 | 开锁 | 客人怎么进门？
     用户是国安的铁杆 | 足球 | 我支持哪个队？
     外婆十月满九十岁 | 生日 | 哪位长辈要过寿？
     用户从不吃肉和鱼 | 素食 | 我的饮食习惯是什么？`,
    `火山爆发 | 量子色动力学 | 谁发明了电话？ | 鞋码 | 护照号码 | 天文
     珠穆朗玛峰有多高？ | 无线网密码 | 象棋开局 | 我是什么血型？ | 潜水艇 | 宗教
     水龙头漏了怎么修？ | 中世纪城堡 | 理发 | 英国首相是谁？ | 比特币 | 冰川
     光速是多少？ | 织毛衣 | 打印机墨盒 | 我喜欢哪部电影？ | 地震 | 纹身`,
    'zzzqqq | 啊啊啊啊 | 锟斤拷 | 魑齉龘 | 的了么呢 | asdfgh | 烫烫烫 | 咕叽呱啦',
  ),
  set(
    'Chinese',
    `用户起床先来一杯拿铁 | 咖啡 | 我靠什么提神？
     站会九点半在二号厅 | 开会 | 团队几点碰头？
     用户出生在潮州 | 籍贯 | 我的老家是哪儿？
     用户打青霉素会起疹子 | 过敏 | 哪种药我不能碰？
     后端是用 Rust 写的 | 编程语言 | 代码的技术栈是什么？
     用户年薪三十万 | 工资 | 我的收入有多少？
     回答不要超过三句话 | 简洁 | 篇幅该多长？
     他每天骑捷安特去公司 | 自行车 | 他怎么通勤？
     橘猫团子六点吃罐头 | 宠物 | 我养了什么动物？
     用户周末画水彩 | 爱好 | 我搞艺术吗？
     三月三日去补臼齿 | 牙医 | 口腔科约在哪天？
     我们在厦门住希尔顿 | 酒店 | 出差在哪儿过夜？
     文件每晚复制到 NAS | 备份 | 数据丢了能找回吗？
     乐乐六岁，朵朵九岁 | 孩子 | 我的儿女多大了？
     用户每周二游泳 | 运动 | 我哪天下水？
     招行的按揭要还到二〇四一年 | 债务 | 房贷何时结清？
     公文一律用仿宋三号 | 字体 | 排版有什么要求？
     《霸王别姬》用户看了十遍 | 电影 | 我最爱哪部片子？
     壁挂炉每年秋天保养 | 暖气 | 取暖设备何时检修？
     用户是一名护士 | 职业 | 我做什么工作？
     用户穿四十三码的靴子 | 鞋 | 我的脚多大？
     用户每逢初一去灵隐寺上香 | 宗教 | 我信佛吗？
     请假都由张经理批 | 休息日 | 想歇几天该找谁？
     用户十一点上床 | 睡眠 | 我熬夜吗？`,
    `龙卷风 | 板块构造 | 谁写了《哈姆雷特》？ | 车牌号 | 恐龙 | 彩票号码
     太平洋有多深？ | 吉他和弦 | 罗马皇帝 | 我是什么星座？ | 直升机 | 香水
     馒头怎么蒸？ | 黑洞 | 珠宝 | 谁赢了大选？ | 养蜂 | 沙漠
     秘鲁的首都是哪里？ | 折纸 | 车库门密码 | 我喜欢哪个播客？ | 灯塔 | 滑雪`,
    'qqqzzz | 哦哦哦哦 | 屯屯屯 | 爨龖靐 | 之乎者也吧 | sdfghj | 呃呃呃 | 叽里咕噜哇',
  ),
];
