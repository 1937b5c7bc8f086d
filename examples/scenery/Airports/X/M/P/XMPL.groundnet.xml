<?xml version="1.0" encoding="UTF-8"?>
<!-- XMPL, a made-up airport: one runway, a parallel taxiway, four gates and two remote stands. -->
<groundnet>
  <version>1</version>
  <parkingList>
    <Parking index="0" type="gate" name="1" number="" lat="N52 33.177933" lon="E00 44.920388"
             heading="0" radius="24" pushBackRoute="7" airlineCodes=""/>
    <Parking index="1" type="gate" name="2" number="" lat="N52 33.177933" lon="E00 44.973463"
             heading="0" radius="24" pushBackRoute="9" airlineCodes=""/>
    <Parking index="2" type="gate" name="3" number="" lat="N52 33.177933" lon="E00 45.026537"
             heading="0" radius="24" pushBackRoute="11" airlineCodes=""/>
    <Parking index="3" type="gate" name="4" number="" lat="N52 33.177933" lon="E00 45.079612"
             heading="0" radius="24" pushBackRoute="13" airlineCodes=""/>
    <Parking index="4" type="cargo" name="R1" number="" lat="N52 33.177929" lon="E00 45.238837"
             heading="0" radius="24" pushBackRoute="15" airlineCodes=""/>
    <Parking index="5" type="cargo" name="R2" number="" lat="N52 33.177927" lon="E00 45.291912"
             heading="0" radius="24" pushBackRoute="17" airlineCodes=""/>
  </parkingList>
  <TaxiNodes>
    <node index="6" lat="N52 33.134797" lon="E00 44.920389" isOnRunway="0" holdPointType="none"/>
    <node index="7" lat="N52 33.134797" lon="E00 44.893852" isOnRunway="0" holdPointType="PushBack"/>
    <node index="8" lat="N52 33.134798" lon="E00 44.973463" isOnRunway="0" holdPointType="none"/>
    <node index="9" lat="N52 33.134798" lon="E00 44.946926" isOnRunway="0" holdPointType="PushBack"/>
    <node index="10" lat="N52 33.134798" lon="E00 45.026537" isOnRunway="0" holdPointType="none"/>
    <node index="11" lat="N52 33.134798" lon="E00 45.000000" isOnRunway="0" holdPointType="PushBack"/>
    <node index="12" lat="N52 33.134797" lon="E00 45.079611" isOnRunway="0" holdPointType="none"/>
    <node index="13" lat="N52 33.134798" lon="E00 45.053074" isOnRunway="0" holdPointType="PushBack"/>
    <node index="14" lat="N52 33.134794" lon="E00 45.238833" isOnRunway="0" holdPointType="none"/>
    <node index="15" lat="N52 33.134795" lon="E00 45.212296" isOnRunway="0" holdPointType="PushBack"/>
    <node index="16" lat="N52 33.134792" lon="E00 45.291908" isOnRunway="0" holdPointType="none"/>
    <node index="17" lat="N52 33.134793" lon="E00 45.265370" isOnRunway="0" holdPointType="PushBack"/>
    <node index="18" lat="N52 33.086268" lon="E00 44.814244" isOnRunway="0" holdPointType="none"/>
    <node index="19" lat="N52 33.134795" lon="E00 44.814241" isOnRunway="0" holdPointType="none"/>
    <node index="20" lat="N52 33.134796" lon="E00 45.159222" isOnRunway="0" holdPointType="none"/>
    <node index="21" lat="N52 33.134788" lon="E00 45.371519" isOnRunway="0" holdPointType="none"/>
    <node index="22" lat="N52 33.086261" lon="E00 45.371512" isOnRunway="0" holdPointType="none"/>
    <node index="23" lat="N52 33.086269" lon="E00 45.159219" isOnRunway="0" holdPointType="none"/>
    <node index="24" lat="N52 33.086204" lon="E00 44.026993" isOnRunway="0" holdPointType="none"/>
    <node index="25" lat="N52 33.086262" lon="E00 44.646179" isOnRunway="0" holdPointType="none"/>
    <node index="26" lat="N52 33.086253" lon="E00 45.495349" isOnRunway="0" holdPointType="none"/>
    <node index="27" lat="N52 33.086204" lon="E00 45.973007" isOnRunway="0" holdPointType="none"/>
    <node index="28" lat="N52 32.999933" lon="E00 44.027025" isOnRunway="1" holdPointType="none"/>
    <node index="29" lat="N52 32.999991" lon="E00 44.646191" isOnRunway="1" holdPointType="none"/>
    <node index="30" lat="N52 32.999983" lon="E00 45.495333" isOnRunway="1" holdPointType="none"/>
    <node index="31" lat="N52 32.999933" lon="E00 45.972975" isOnRunway="1" holdPointType="none"/>
    <node index="32" lat="N52 33.048461" lon="E00 44.027007" isOnRunway="0" holdPointType="normal"/>
    <node index="33" lat="N52 33.048518" lon="E00 44.646184" isOnRunway="0" holdPointType="normal"/>
    <node index="34" lat="N52 33.048510" lon="E00 45.495342" isOnRunway="0" holdPointType="normal"/>
    <node index="35" lat="N52 33.048461" lon="E00 45.972993" isOnRunway="0" holdPointType="normal"/>
  </TaxiNodes>
  <TaxiWaySegments>
    <arc begin="0" end="6" isPushBackRoute="1"/>
    <arc begin="6" end="0" isPushBackRoute="1"/>
    <arc begin="6" end="7" isPushBackRoute="1"/>
    <arc begin="7" end="6" isPushBackRoute="1"/>
    <arc begin="1" end="8" isPushBackRoute="1"/>
    <arc begin="8" end="1" isPushBackRoute="1"/>
    <arc begin="8" end="9" isPushBackRoute="1"/>
    <arc begin="9" end="8" isPushBackRoute="1"/>
    <arc begin="2" end="10" isPushBackRoute="1"/>
    <arc begin="10" end="2" isPushBackRoute="1"/>
    <arc begin="10" end="11" isPushBackRoute="1"/>
    <arc begin="11" end="10" isPushBackRoute="1"/>
    <arc begin="3" end="12" isPushBackRoute="1"/>
    <arc begin="12" end="3" isPushBackRoute="1"/>
    <arc begin="12" end="13" isPushBackRoute="1"/>
    <arc begin="13" end="12" isPushBackRoute="1"/>
    <arc begin="4" end="14" isPushBackRoute="1"/>
    <arc begin="14" end="4" isPushBackRoute="1"/>
    <arc begin="14" end="15" isPushBackRoute="1"/>
    <arc begin="15" end="14" isPushBackRoute="1"/>
    <arc begin="5" end="16" isPushBackRoute="1"/>
    <arc begin="16" end="5" isPushBackRoute="1"/>
    <arc begin="16" end="17" isPushBackRoute="1"/>
    <arc begin="17" end="16" isPushBackRoute="1"/>
    <arc begin="18" end="19" isPushBackRoute="0"/>
    <arc begin="19" end="18" isPushBackRoute="0"/>
    <arc begin="19" end="7" isPushBackRoute="0"/>
    <arc begin="7" end="19" isPushBackRoute="0"/>
    <arc begin="6" end="9" isPushBackRoute="0"/>
    <arc begin="9" end="6" isPushBackRoute="0"/>
    <arc begin="8" end="11" isPushBackRoute="0"/>
    <arc begin="11" end="8" isPushBackRoute="0"/>
    <arc begin="10" end="13" isPushBackRoute="0"/>
    <arc begin="13" end="10" isPushBackRoute="0"/>
    <arc begin="12" end="20" isPushBackRoute="0"/>
    <arc begin="20" end="12" isPushBackRoute="0"/>
    <arc begin="20" end="15" isPushBackRoute="0"/>
    <arc begin="15" end="20" isPushBackRoute="0"/>
    <arc begin="14" end="17" isPushBackRoute="0"/>
    <arc begin="17" end="14" isPushBackRoute="0"/>
    <arc begin="16" end="21" isPushBackRoute="0"/>
    <arc begin="21" end="16" isPushBackRoute="0"/>
    <arc begin="21" end="22" isPushBackRoute="0"/>
    <arc begin="22" end="21" isPushBackRoute="0"/>
    <arc begin="23" end="20" isPushBackRoute="0"/>
    <arc begin="20" end="23" isPushBackRoute="0"/>
    <arc begin="24" end="25" isPushBackRoute="0"/>
    <arc begin="25" end="24" isPushBackRoute="0"/>
    <arc begin="25" end="18" isPushBackRoute="0"/>
    <arc begin="18" end="25" isPushBackRoute="0"/>
    <arc begin="18" end="23" isPushBackRoute="0"/>
    <arc begin="23" end="18" isPushBackRoute="0"/>
    <arc begin="23" end="22" isPushBackRoute="0"/>
    <arc begin="22" end="23" isPushBackRoute="0"/>
    <arc begin="22" end="26" isPushBackRoute="0"/>
    <arc begin="26" end="22" isPushBackRoute="0"/>
    <arc begin="26" end="27" isPushBackRoute="0"/>
    <arc begin="27" end="26" isPushBackRoute="0"/>
    <arc begin="28" end="29" isPushBackRoute="0"/>
    <arc begin="29" end="28" isPushBackRoute="0"/>
    <arc begin="29" end="30" isPushBackRoute="0"/>
    <arc begin="30" end="29" isPushBackRoute="0"/>
    <arc begin="30" end="31" isPushBackRoute="0"/>
    <arc begin="31" end="30" isPushBackRoute="0"/>
    <arc begin="28" end="32" isPushBackRoute="0"/>
    <arc begin="32" end="28" isPushBackRoute="0"/>
    <arc begin="32" end="24" isPushBackRoute="0"/>
    <arc begin="24" end="32" isPushBackRoute="0"/>
    <arc begin="29" end="33" isPushBackRoute="0"/>
    <arc begin="33" end="29" isPushBackRoute="0"/>
    <arc begin="33" end="25" isPushBackRoute="0"/>
    <arc begin="25" end="33" isPushBackRoute="0"/>
    <arc begin="30" end="34" isPushBackRoute="0"/>
    <arc begin="34" end="30" isPushBackRoute="0"/>
    <arc begin="34" end="26" isPushBackRoute="0"/>
    <arc begin="26" end="34" isPushBackRoute="0"/>
    <arc begin="31" end="35" isPushBackRoute="0"/>
    <arc begin="35" end="31" isPushBackRoute="0"/>
    <arc begin="35" end="27" isPushBackRoute="0"/>
    <arc begin="27" end="35" isPushBackRoute="0"/>
  </TaxiWaySegments>
</groundnet>
