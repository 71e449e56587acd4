# Words that any finding may use, whatever it is about: grammar, politeness, and "may cause a problem".
# Each key but the last three names a Snowball stemmer, so one form of a regular word is enough.
spanish: >-
  el la los las un una unos unas lo le les se su sus de del al a en con sin por para sobre entre desde hasta y e o u ni
  pero sino que qué como cuando donde si no ya muy más menos también aquí así este esta esto estos ese esa eso cual es
  son sea ser sería está están estar hay ha han haber tiene tienen tener hace hacer puede pueden podría podrían debe
  deberían debería falta causar provocar generar producir ocasionar llevar lugar resultar problema error fallo riesgo
  posible potencial favor gracias corregir corrige corrígelo arreglar revisar revísalo solucionar cambiar considerar
  recomienda recomiendo sugiero sugiere conviene usar utilizar añadir agregar evitar asegurar mejor necesario importante
  antes después fusionar producción código línea función caso actual actualmente comportamiento inesperado futuro
portuguese: >-
  o a os as um uma uns umas se seu sua de do da dos das em no na nos nas ao à com sem por pelo pela para sobre entre e ou
  nem mas que como quando onde não já muito mais menos também aqui assim então portanto este esta isto esse essa isso é
  são seja ser seria foi está estão estar há tem têm ter faz fazer pode podem poderia deve deveria falta causar provocar
  gerar levar resultar problema erro falha risco possível potencial favor obrigado corrigir corrija revisar verifique
  ajustar alterar considerar recomendo sugiro usar utilizar adicionar evitar garantir melhor necessário importante antes
  depois produção código linha função caso atual comportamento inesperado futuro
french: >-
  le la les l un une des du de d au aux à en dans sur sous avec sans par pour entre et ou ni mais donc car que qu qui
  quoi dont où quand si ne n pas plus moins très trop aussi ici ainsi ce c cet cette ces cela ceci ça il elle ils on
  vous nous se s son sa ses y est sont soit être serait a ont avoir fait faire peut peuvent pourrait doit devrait faut
  faudrait manque causer provoquer entraîner conduire engendrer poser problème erreur risque possible potentiel veuillez
  merci plaît corriger vérifier modifier envisager recommandé suggère utiliser ajouter éviter assurer mieux nécessaire
  important avant après fusion production code ligne fonction cas actuel comportement inattendu
italian: >-
  il lo la i gli le l un uno una di del dello della dei degli delle a al alla ai da dal dalla in nel nella nei su sul
  con senza per tra e ed o ma che cui come quando se non più meno molto troppo anche qui quindi così questo questa ciò
  si è sono sia essere viene vengono ha hanno fare può possono potrebbe deve dovrebbe manca causare provocare portare
  generare problema errore rischio possibile potenziale favore prega grazie correggere correggi verificare modificare
  considerare consiglio suggerisco usare utilizzare aggiungere evitare meglio necessario importante prima dopo
  produzione codice riga funzione caso attuale comportamento
german: >-
  der die das den dem des ein eine einen einem einer eines kein keine nicht und oder aber dass da weil wenn was wodurch
  sodass daher deshalb damit dadurch dies diese dieser es sie sich man wir du zu zum zur in im an am auf aus bei beim
  mit ohne von vom vor nach für über unter durch um als wie so sehr auch noch nur hier ist sind sein wird werden wurde
  hat haben gibt besteht kann können könnte muss müssen soll sollte fehlt führen führt verursachen verursacht entstehen
  auftreten kommen problem fehler risiko gefahr möglich möglicherweise bitte danke beheben korrigieren prüfen überprüfen
  ändern anpassen empfohlen empfehle verwenden nutzen hinzufügen vermeiden sicherstellen besser wichtig umständen
  produktion code zeile funktion fall stelle aktuell verhalten unerwartet
dutch: >-
  de het een geen niet en of maar dat dit die deze wat waardoor zodat omdat dus als er je we te in op aan bij met zonder
  van voor naar door om tot uit ook nog hier erg is zijn wordt worden heeft hebben kan kunnen zou moet moeten ontbreekt
  leiden leidt veroorzaken ontstaan probleem problemen fout risico mogelijk graag alsjeblieft alstublieft los oplossen
  herstel pas aanpassen controleer overweeg gebruik voeg toe voorkomen beter productie code regel functie geval gedrag
swedish: >-
  en ett den det de detta denna ingen inte och eller men att som vilket så om i på av till för med utan från vid här är
  vara blir har finns kan kunna skulle bör ska måste saknas orsaka leda problem fel risk möjlig vänligen tack åtgärda
  rätta fixa kontrollera överväg använd lägg undvika bättre produktion kod rad funktion
polish: >-
  i a oraz lub ale że co który która które aby żeby więc dlatego jeśli gdy nie się to ten ta tego tej tym w we z ze na
  do od po przed przez dla o bez przy jest są być ma może mogą można należy trzeba powinien powinna brak brakuje
  powodować spowodować prowadzić doprowadzić skutkować problem błąd błędy błędów ryzyko proszę popraw poprawić poprawkę
  napraw naprawić sprawdź rozważ użyj dodaj warto lepiej bardzo zbyt tutaj produkcji kod linia funkcja
russian: >-
  и а но или что чтобы который как когда если поэтому так потому не нет ни это этот эта этого он она они его её их в во
  на с со к ко из за от до по для без при о об у перед после же бы ли уже очень слишком здесь также есть быть будет
  является может могут можно мог нужно надо следует стоит должен должна необходимо отсутствует привести приводит
  приведёт вызвать вызывает возникнуть стать причина проблема ошибка ошибок сбой риск возможно возможен возможна нужен нужна потенциальный
  пожалуйста спасибо исправить исправьте проверьте измените рассмотрите рекомендуется использовать используйте добавить
  добавьте избежать убедитесь лучше важно слияние продакшен код строка функция случай текущий поведение
catalan: >-
  el la els les l un una de d del al a en amb sense per i o però que cosa qual com quan si no es se hi ja molt més massa
  això aquest aquesta aquí és són ser està ha té fer pot poden podria cal hauria falta causar provocar problema error
  risc possible plau sisplau corregiu corregeix reviseu utilitzar afegir evitar codi línia funció
danish: >-
  en et ei den det de dette denne ingen ikke og eller men at å som hvilket noe så hvis i på af av til for med uden uten
  fra ved her er være bliver blir har kan kunne bør skal må mangler føre medføre forårsage forårsake give gi problem
  problemer fejl feil risiko venligst vennligst ret rett fiks tjek sjekk brug bruk tilføj legg kode linje funktion
turkish: >-
  bir bu şu o ve veya ama için ile da de ki çok daha burada değil yok var olan olarak olabilir olur neden sebep yol
  açabilir açar nedenle yüzden durum sorun hata risk olası lütfen düzeltin düzeltiniz kontrol edin kullanın ekleyin
  gerekir gerekiyor önerilir eksik önce sonra kod satır fonksiyon
indonesian: >-
  yang dan atau tetapi ini itu di ke dari pada untuk dengan tanpa dalam oleh karena sehingga jadi agar jika tidak belum
  ada adalah akan sudah dapat bisa mungkin harus perlu sebaiknya terlalu sangat hal menyebabkan mengakibatkan
  menimbulkan terjadi berpotensi masalah kesalahan risiko mohon tolong harap silakan perbaiki periksa gunakan tambahkan
  sebelum kode baris fungsi
# These are cut out wherever they stand, since the script does not set them apart. Hiragana is all grammar.
japanese: >-
  [ぁ-ゟ]+ 可能性 恐 場合 問題 発生 原因 修正 対応 確認 検討 推奨 必要 使用 追加 変更 改善 見直 危険 リスク 不具合 エラー
  引 起 招 願 下 本番 環境 処理 コード 関数 箇所 現在 適切 予期 動作 影響 マージ
chinese: >-
  可能 也许 导致 造成 引起 引发 出现 发生 产生 存在 问题 风险 隐患 错误 建议 考虑 修复 修改 修正 改正 处理 检查 确保 避免
  使用 添加 增加 需要 应该 应当 必须 可以 没有 缺少 这里 这个 这样 此处 当前 目前 因此 所以 因为 从而 如果 进行 一个 一下
  尽快 合并 之前 生产 环境 代码 函数 情况 影响 潜在 谢谢 设置 注意 通过 后续 维护 严重 系统 程序 導致 問題 風險 錯誤 建議 修復 沒有 這裡 請 會 這
  的 了 是 在 会 请 这 该 此 有 被 把 将 和 与 或 并 但 而 也 都 很 太 不 未 没 中 为 对
korean: >-
  있습니다 없습니다 않습니다 됩니다 합니다 입니다 습니다 바랍니다 주세요 주십시오 하세요 가능성 발생 문제 오류 위험 원인 수정
  확인 검토 권장 필요 사용 추가 변경 초래 유발 야기 일으킬 이어질 생길 코드 함수 경우 부분 현재 때문 인해 않아 않고 없어 있어
  (?:으로|에서|하여|하고|하지|되지|되어|므로|[이가은는을를에의로와과도할될해수])\b
