<?xml version="1.0" encoding="UTF-8"?>
<!-- McDonnell Douglas F-15 Eagle. See docs/reference/types.md. -->
<PropertyList>
  <name>F15</name>
  <model>AI/Aircraft/F-15/Models/F-15.xml</model>
  <model-origin>
    <forward-m>-0.04</forward-m>
    <right-m>0.01</right-m>
    <up-m>2.02</up-m>
  </model-origin>
  <length-m>19.28</length-m>
  <span-m>12.40</span-m>
  <nose-gear-forward-m>3.60</nose-gear-forward-m>
  <main-gear-forward-m>-2.47</main-gear-forward-m>
  <gear-track-m>2.80</gear-track-m>
  <wing-tip> <forward-m>-4.14</forward-m> <right-m>6.23</right-m> <up-m>2.78</up-m> </wing-tip>
  <tail-cone> <forward-m>-8.13</forward-m> <up-m>2.11</up-m> </tail-cone>
  <roof-m>3.86</roof-m> <belly-m>0.54</belly-m>
  <min-speed-kt>130</min-speed-kt>
  <approach-speed-kt>150</approach-speed-kt>
  <cruise-speed-kt>495</cruise-speed-kt>
  <max-speed-kt>1430</max-speed-kt>
  <acceleration-mps2>6.5</acceleration-mps2>
  <deceleration-mps2>4.0</deceleration-mps2>
  <climb-fpm>40000</climb-fpm>
  <descent-fpm>15000</descent-fpm>
  <ceiling-ft>60000</ceiling-ft>
  <max-bank-deg>78</max-bank-deg>
  <roll-deg-per-s>80</roll-deg-per-s>
  <runway-acceleration-mps2>5.5</runway-acceleration-mps2>
  <endurance-h>3</endurance-h>
  <payload-kg>7300</payload-kg>
  <ammunition>940</ammunition>
  <role>fighter</role>
  <hit-points>100</hit-points>
  <rounds-per-shot>10</rounds-per-shot>
  <sight-range-m>40000</sight-range-m>
  <weapon-range-m>2000</weapon-range-m>
  <weapon-damage>50</weapon-damage>
  <reload-s>1</reload-s>
  <hit-chance>0.7</hit-chance>
  <shot-speed-mps>1000</shot-speed-mps>
  <engages>aircraft</engages>
  <engages>helicopter</engages>
  <engages>vehicle</engages>
  <engages>ship</engages>
</PropertyList>
