/* Generated from PyTorch's results. Do not edit. */
#include <math.h>

#include "builders.h"

static const char nested_names[] = "net.steps, net.inner.mask";

static const Fixture train_mean = {DTYPE_F64, {1, {3}}, (const double[]){
    -0.28780144893147463, -0.19864808513151347, -1.5764417174948337
}};

static const Fixture train_var = {DTYPE_F64, {1, {3}}, (const double[]){
    1.3453075204349858, 0.6607983667738963, 0.8018281185677077
}};

#include "check_example.h"

static const Fixture train_example_output = {DTYPE_F64, {2, {4, 3}}, (const double[]){
    -3.7279937411623703, 0.9375942414970058, 0.44793903995803036, -2.6895724939142145,
    1.2012497124971968, 1.2989679361411428, -0.7873640162825315, 0.03612113949962121,
    -1.4674069524279336, -3.079617623391597, 0.4807615971322349, 0.9617921398911347
}};

static const Fixture train_example_upstream = {DTYPE_F64, {2, {4, 3}}, (const double[]){
    -0.6679336387568807, 0.7558261969215453, -1.213073229857574, -0.14755697583063693,
    2.0104610930828484, -1.133418016582351, 2.575761780079315, 0.7657545110012662,
    0.8889845933565277, 0.9260457719778045, -1.4251925284429128, 1.2623422611806154
}};

static const Fixture train_example_input0 = {DTYPE_F64, {2, {4, 3}}, (const double[]){
    -2.7487971834938283, -0.9873264607094412, 2.4369344580357435, -0.39690773847081573,
    -1.9431105231065628, 1.3554004304702347, 3.911347752863646, 2.280626297108242,
    4.871060813342167, -1.2803093691014227, 0.6687490191969234, 1.7839018580379946
}};

static const Fixture train_example_gradient0 = {DTYPE_F64, {2, {4, 3}}, (const double[]){
    -0.06773854942294222, 0.0386289045853038, 0.8677909354085205, -0.3080562627962878,
    -0.2093584457868704, 0.50611120267833, 0.033259547255663977, -0.2995503277386997,
    -0.11332019550253115, 0.34253526496356596, 0.47027986894026635, -1.260581942584319
}};

static const Fixture train_example_input1 = {DTYPE_F64, {1, {3}}, (const double[]){
    1.0946176142172357, -0.4447758602425775, -1.0701772721033205
}};

static const Fixture train_example_gradient1 = {DTYPE_F64, {1, {3}}, (const double[]){
    4.489126899104558, -2.3998654671323516, 1.9113504591758952
}};

static const Fixture train_example_input2 = {DTYPE_F64, {1, {3}}, (const double[]){
    -2.571136968687678, 0.6639316726565146, 0.3103230408905933
}};

static const Fixture train_example_gradient2 = {DTYPE_F64, {1, {3}}, (const double[]){
    2.6863169374696017, 2.106849272562747, -0.19516439190278168
}};

static const Example train_example = {
    &train_example_output, &train_example_upstream,
    {&train_example_input0, &train_example_input1, &train_example_input2},
    {&train_example_gradient0, &train_example_gradient1, &train_example_gradient2}};

static const Fixture train_next_mean = {DTYPE_F64, {1, {3}}, (const double[]){
    -0.27188796749338767, -0.1783098183061331, -1.1576151067481968
}};

static const Fixture train_next_var = {DTYPE_F64, {1, {3}}, (const double[]){
    2.0302779224546765, 0.9413479946849607, 0.9682717263732437
}};

static const Fixture eval_mean = {DTYPE_F64, {1, {3}}, (const double[]){
    1.0509760123004654, -0.06576396477632128, -0.8273590102968083
}};

static const Fixture eval_var = {DTYPE_F64, {1, {3}}, (const double[]){
    0.6011493492488836, 1.4798043040433408, 1.0692246208874399
}};

static const Fixture eval_example_output = {DTYPE_F64, {2, {4, 3}}, (const double[]){
    -0.02582672112829042, 0.4760109289205045, 0.5732321488281085, 1.8819597393225764,
    0.628845188048857, -0.28244882478332867, 3.3158868234739, 0.5304515961483287,
    -0.3787509044601915, 3.0693500559350206, 0.5142443640749149, -0.3969495364474858
}};

static const Fixture eval_example_upstream = {DTYPE_F64, {2, {4, 3}}, (const double[]){
    2.78364431528003, 0.3663956327959043, 0.8908016595450547, -0.06279897374763148,
    -0.3835389019895701, -0.011396048254670488, -0.22548909777124715, -0.9476703799770241,
    -0.764798125499921, -0.05476226840028296, 0.134468105630819, 0.9780180433681019
}};

static const Fixture eval_example_input0 = {DTYPE_F64, {2, {4, 3}}, (const double[]){
    0.872234440285737, -1.0803653286803978, -0.04351304696654377, -0.1685434762968362,
    1.9542661584672134, 1.2502591969131416, -0.9508111326160031, 0.0005923302443393127,
    1.3958659844381291, -0.8163149357934943, -0.32121363819488075, 1.4233819461900543
}};

static const Fixture eval_example_gradient0 = {DTYPE_F64, {2, {4, 3}}, (const double[]){
    -5.102528455676484, 0.018452917701338698, -0.5891624549375333, 0.11511296496310269,
    -0.01931631045836652, 0.007537170249253079, 0.41333029924365905, -0.047727871089155285,
    0.5058256642463824, 0.10038137102359183, 0.006772266546208024, -0.6468460237245554
}};

static const Fixture eval_example_input1 = {DTYPE_F64, {1, {3}}, (const double[]){
    -1.4212369710569535, 0.06126583638850293, -0.6838967688801941
}};

static const Fixture eval_example_gradient1 = {DTYPE_F64, {1, {3}}, (const double[]){
    0.1711108399216599, -1.0224116102591798, 1.1368262926398083
}};

static const Fixture eval_example_input2 = {DTYPE_F64, {1, {3}}, (const double[]){
    -0.35346698479672894, 0.52710966971313, 1.0916557587306637
}};

static const Fixture eval_example_gradient2 = {DTYPE_F64, {1, {3}}, (const double[]){
    2.4405939753608683, -0.8303455435398708, 1.0926255291585654
}};

static const Example eval_example = {
    &eval_example_output, &eval_example_upstream,
    {&eval_example_input0, &eval_example_input1, &eval_example_input2},
    {&eval_example_gradient0, &eval_example_gradient1, &eval_example_gradient2}};

static const Fixture layer_batches = {DTYPE_F32, {3, {2, 4, 3}}, (const double[]){
    0.789639354, 1.67854214, -6.05896378, -1.17662311, -2.66183662, 4.62345886, 0.272979498,
    -0.93962574, -1.45534706, 1.33589256, -1.90373206, 3.97494555, 2.48982406, -5.79213619,
    -0.772104502, -0.229672432, 1.77647114, 6.87657881, 4.0136652, 3.62674475, 2.98365617,
    1.91699588, 2.14868379, 5.23385286
}};

static const Fixture layer_outputs = {DTYPE_F32, {3, {2, 4, 3}}, (const double[]){
    0.51804924, 1.60752046, -1.45495927, -1.58581209, -1.04018521, 1.00041533, -0.0347664058,
    0.0103930663, -0.396809459, 1.10252917, -0.577728331, 0.851353407, 0.290516376, -1.70087731,
    -1.5177021, -1.4964577, 0.364769876, 1.14930665, 1.29182839, 0.869752169, -0.208111152,
    -0.0858875141, 0.466355264, 0.576506793
}};

static const Fixture layer_eval_output = {DTYPE_F32, {2, {4, 3}}, (const double[]){
    0.503876865, 1.0065012, -3.15134811, -1.27365434, -1.53242445, 2.07484555, 0.0368084945,
    -0.525008798, -0.89910686, 0.997698128, -1.08896744, 1.75757134
}};

static const Fixture layer_running_mean = {DTYPE_F32, {1, {3}}, (const double[]){
    0.23226282, -0.0421055891, 0.3824417
}};

static const Fixture layer_running_var = {DTYPE_F32, {1, {3}}, (const double[]){
    1.22361529, 2.92249537, 4.17799139
}};

static const Fixture layer_num_batches_tracked = {DTYPE_I64, {0, {0}}, (const double[]){
    2
}};

static const char layer_parameter_names[] = "weight, bias";

static const char layer_buffer_names[] = "running_mean, running_var, num_batches_tracked";
