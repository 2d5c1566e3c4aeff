// Lays out the outline that server/documents/making/pdf.ts hands over.
#let doc = json(bytes(sys.inputs.outline))
#let ink(name) = rgb(doc.ink.at(name))
#let get(item, key) = item.at(key, default: none)
#let chinese = doc.language == "zh"
// Chinese sets its own quotation marks and dashes.
#let latin = if chinese { (name: "Liberation Sans", covers: "latin-in-cjk") } else { "Liberation Sans" }

#set document(title: get(doc, "title"), date: none)
#set text(font: (latin, "Noto Sans SC"), size: 10.5pt, fill: ink("text"), lang: doc.language)
#set par(leading: if chinese { 0.9em } else { 0.72em }, spacing: 1.25em, justify: chinese)
#set page(paper: "a4", flipped: doc.isWide, margin: (x: 68pt, y: 72pt), footer: context {
  set text(size: 8.5pt, fill: ink("muted"))
  get(doc, "title")
  h(1fr)
  counter(page).display("1 / 1", both: true)
})
#set page(height: auto, flipped: false, width: if doc.isWide { 800pt } else { 520pt }, margin: 30pt, footer: none) if doc.isOnePage
#show heading: it => block(above: 1.7em, below: 0.9em, sticky: true, {
  text(size: (15pt, 12.5pt).at(it.level - 1, default: 11pt), fill: ink("heading"), it.body)
})
#show raw: set text(font: ("DejaVu Sans Mono", "Noto Sans SC"), size: 9pt)
#show link: it => underline(text(fill: rgb("2F6690"), it))

#let words(spans) = for span in spans {
  let body = if get(span, "code") == true { raw(span.text) } else { text(span.text) }
  if get(span, "bold") == true { body = strong(body) }
  if get(span, "italic") == true { body = emph(body) }
  if get(span, "struck") == true { body = strike(body) }
  if get(span, "link") != none { body = link(span.link, body) }
  body
}

#let captioned(item, body, breakable: false) = block(above: 1.6em, below: 1.6em, breakable: breakable, {
  if get(item, "title") != none { block(below: 0.8em, sticky: true, strong(item.title)) }
  body
  if get(item, "source") != none { block(above: 0.7em, text(size: 8pt, fill: ink("muted"), item.source)) }
})

#let rows(item) = {
  let total = if get(item, "hasTotal") == true { item.rows.len() }
  set text(size: if item.header.len() > 6 { 8pt } else { 9.5pt })
  set par(justify: false)
  table(
    columns: item.shares.map(share => share * 1fr),
    align: item.aligns.map(side => (left: left, center: center, right: right).at(side)),
    inset: (x: 6pt, y: 6.5pt),
    stroke: (x, y) => (bottom: 0.5pt + ink("rule")),
    fill: (x, y) => if y == 0 { ink("heading") } else if y == total { ink("wash") },
    table.header(..item.header.map(name => text(fill: white, strong(name)))),
    ..for (at, row) in item.rows.enumerate(start: 1) {
      row.map(cell => if at == total { strong([#words(cell.spans)]) } else { [#words(cell.spans)] })
    },
  )
}

#if get(doc, "title") != none {
  block(width: 100%, inset: (bottom: 12pt), below: 18pt, stroke: (bottom: 1.5pt + ink("heading")), {
    set par(justify: false, leading: 0.5em)
    text(size: 23pt, weight: "bold", fill: ink("heading"), doc.title)
  })
}

#for item in doc.blocks {
  if item.kind == "heading" {
    heading(level: item.level, [#words(item.spans)])
  } else if item.kind == "item" {
    let mark = if get(item, "number") != none { str(item.number) + "." } else if item.depth == 0 { "•" } else { "–" }
    block(above: if item.isFirst and item.depth == 0 { 1.2em } else { 0.95em }, below: 0.95em, inset: (left: 4pt + item.depth * 18pt),
      grid(columns: (18pt, 1fr), mark, [#words(item.spans)]))
  } else if item.kind == "quote" {
    block(above: 1.4em, below: 1.4em, inset: (left: 11pt, y: 4pt), stroke: (left: 2.5pt + ink("rule")), text(fill: ink("muted"), words(item.spans)))
  } else if item.kind == "code" {
    block(above: 1.4em, below: 1.4em, width: 100%, inset: 9pt, fill: ink("wash"), raw(item.spans.first().text, block: true))
  } else if item.kind == "table" {
    captioned(item, rows(item), breakable: item.rows.len() > 8 or item.rows.flatten().any(cell => cell.spans.any(span => span.text.len() > 200)))
  } else if item.kind == "chart" {
    captioned(item, image(bytes(item.svg), format: "svg", width: 460pt, alt: get(item, "title")))
  } else if item.kind == "picture" {
    align(center, image(item.file, width: item.width * 1pt, alt: item.description))
  } else if item.kind == "rule" {
    line(length: 100%, stroke: 0.5pt + ink("rule"))
  } else {
    block(above: 1.25em, below: 1.25em, par(words(item.spans)))
  }
}
