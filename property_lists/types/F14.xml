<?xml version="1.0" encoding="UTF-8"?>
<!-- Grumman F-14 Tomcat. See docs/reference/types.md. -->
<PropertyList>
  <name>F14</name>
  <model>AI/Aircraft/f-14b/Models/f-14b.xml</model>
  <model-origin>
    <forward-m>-0.42</forward-m>
    <up-m>3.49</up-m>
  </model-origin>
  <length-m>19.09</length-m>
  <span-m>19.16</span-m>
  <nose-gear-forward-m>4.16</nose-gear-forward-m>
  <main-gear-forward-m>-2.75</main-gear-forward-m>
  <gear-track-m>4.93</gear-track-m>
  <wing-tip> <forward-m>-3.78</forward-m> <right-m>9.38</right-m> <up-m>2.79</up-m> </wing-tip>
  <tail-cone> <forward-m>-9.46</forward-m> <up-m>2.45</up-m> </tail-cone>
  <roof-m>4.05</roof-m> <belly-m>0.62</belly-m>
  <min-speed-kt>120</min-speed-kt>
  <approach-speed-kt>135</approach-speed-kt>
  <cruise-speed-kt>480</cruise-speed-kt>
  <max-speed-kt>1300</max-speed-kt>
  <acceleration-mps2>5.0</acceleration-mps2>
  <deceleration-mps2>4.0</deceleration-mps2>
  <climb-fpm>30000</climb-fpm>
  <descent-fpm>15000</descent-fpm>
  <ceiling-ft>53000</ceiling-ft>
  <max-bank-deg>75</max-bank-deg>
  <roll-deg-per-s>60</roll-deg-per-s>
  <runway-acceleration-mps2>4.5</runway-acceleration-mps2>
  <endurance-h>2.5</endurance-h>
  <payload-kg>6600</payload-kg>
  <ammunition>675</ammunition>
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
