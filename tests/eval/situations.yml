# Model-written and model-labelled, with the keys of mails.yml. They are reported apart and count toward no target.
# Each asks with another form of the word than the pages in hilfe/ use, or with a part of it.
German mail:
  - {from: Anke Sommer, subject: Rücksendung, passage: Rücksendungen, fact: '30 Tage|acme\.test/retoure',
     text: "Guten Tag,\n\nder Wasserkocher ist noch originalverpackt. Wie funktioniert die Rücksendung?\n\nViele Grüße\nAnke Sommer"}
  - {from: Bernd Kaiser, subject: Versand, passage: Versandkosten, fact: '4[.,]90',
     text: "Hallo, was kostet der Versand, wenn ich nur eine Tüte nehme? Gruß, Bernd"}
  - {from: Clara Winter, subject: Kündigung, passage: Kündigungsfristen, fact: '48 Stunden',
     text: "Ich möchte mein Abo kündigen. Welche Frist muss ich einhalten?"}
  - {from: Dirk Lange, subject: Alter Gutschein, passage: Geschenkgutscheine, fact: '(3|drei) Jahre',
     text: "Moin,\n\nich habe noch einen Gutschein von Weihnachten. Wie lange kann ich ihn einlösen?\n\nDirk"}
# `earlier` is the first mail of the thread. The second does not quote it, and makes no sense without it.
Follow-ups:
  - {from: Edith Moss, subject: A question, passage: Warranty, fact: '(5|five)[ -]year',
     earlier: "How long is the warranty on your hand grinder?",
     text: "Hello again, any news on this? Edith"}
  - {from: Farid Aziz, subject: Before I order, passage: Delivery times, fact: '5 ?(to|-|–|and) ?7|five to seven',
     earlier: "How many days does delivery to Berlin take?",
     text: "Sorry, it should go to my sister in Madrid instead. How about there?"}
  - {from: Greta Olsen, subject: Away soon, passage: Pausing, fact: '(3|three) months',
     earlier: "I am going abroad and would like to pause my subscription. Is that possible?",
     text: "I forgot to ask: what is the longest that I can do that for?"}
# Each of `files` is made in the format of its name. The mail's own text does not say what is asked.
Attachments:
  - {from: Henrik Falk, subject: Letter, passage: Wholesale, fact: 'trade@acme\.test|10 ?kg',
     text: "Dear Sir or Madam,\n\nplease see the attached letter.\n\nHenrik Falk",
     files: {letter.pdf: "We run three cafés in Kiel. Do you offer wholesale prices, and whom should we write to?"}}
  - {from: Ida Brandt, subject: Form, passage: Descaling a kettle, fact: 'citric',
     text: "I have filled in your form, it is attached.",
     files: {form.docx: "Product: kettle. Problem: white limescale inside. What should I descale it with?"}}
  - {from: Jonas Ek, subject: Our list, passage: Countries, fact: "(not|n't|unable to|cannot).{0,30}(ship|deliver).{0,60}Canada",
     text: "Can you ship to everyone on this list?",
     files: {gifts.xlsx: "Name,City,Country\nLiv,Oslo,Norway\nTom,Toronto,Canada"}}
